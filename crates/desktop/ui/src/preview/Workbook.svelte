<!-- @component A workbook or a CSV file: one sheet, what stands beside its cells, and the tabs of all sheets. -->
<script lang="ts">
  import { EyeOff } from 'lucide';
  import { untrack } from 'svelte';
  import Icon from '../controls/Icon.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import Scroller from '../controls/Scroller.svelte';
  import Segments from '../controls/Segments.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import type { FileView, Source } from '../protocol';
  import Blocks from './Blocks.svelte';
  import { Cells } from './cells.svelte';
  import Sheet from './Sheet.svelte';
  import SheetPage from './SheetPage.svelte';
  import type { Viewer } from './viewer.svelte';

  interface Props {
    source: Source;
    view: Extract<FileView, { type: 'sheets' }>;
    viewer: Viewer;
  }

  const { source, view, viewer }: Props = $props();
  let chosen = $state(untrack(() => view.first));
  const index = $derived(chosen < view.sheets.length ? chosen : view.first);
  const chosenName = $derived(view.sheets[index]?.name ?? '');
  let form = $state<'cells' | 'layout'>('cells');
  const query = new Query(async () => {
    const [sheet, name] = [index, view.sheets[index]?.name ?? ''];
    return {
      index: sheet,
      name,
      cells: new Cells(source, sheet),
      ...(await ask('show_sheet', { source, sheet })),
    };
  });
  const sheet = $derived(query.value?.index === index ? query.value : undefined);

  $effect.pre(() => {
    const wanted = viewer.place?.type === 'cell' ? viewer.place.sheet?.toLowerCase() : undefined;
    const found = untrack(() => view.sheets).findIndex(({ name }) => name.toLowerCase() === wanted);
    if (found >= 0) chosen = found;
  });

  // A match and a change are shown among the cells.
  $effect.pre(() => {
    if (viewer.place) form = 'cells';
  });

  $effect(() => {
    const isElsewhere = sheet?.changes.length === 0 && view.sheets.some((tab) => tab.changed);
    const changes = sheet?.changes.map(([row, column]) => ({
      type: 'cell' as const,
      sheet: sheet.name,
      row,
      column,
    }));
    viewer.changes = isElsewhere ? undefined : changes;
  });

  function choose(position: number) {
    [chosen, viewer.place, viewer.quote] = [position, undefined, undefined];
  }
</script>

{#if form === 'layout'}
  {#key chosenName}<SheetPage {source} version={view.version} name={chosenName} {viewer} />{/key}
{:else if sheet}
  {#key sheet.index}<Sheet
      {sheet}
      name={view.has_text ? '' : sheet.name}
      cells={sheet.cells}
      {viewer}
    />{/key}
  {#if sheet.notes.length > 0}
    <details open={sheet.notes.some((note) => note.changed)}>
      <summary class="caption">{t('ui-grid-notes')}</summary>
      <Scroller label={t('ui-grid-notes')}
        ><div><Blocks path={source.path} blocks={sheet.notes} /></div></Scroller
      >
    </details>
  {/if}
{:else}
  <div class="padded grow">
    <Loaded {query}>{#snippet children(earlier)}<span hidden>{earlier.name}</span>{/snippet}</Loaded>
  </div>
{/if}
{#if !view.has_text}
  <div class="strip below">
    <div class="tabs grow" role="group" aria-label={t('ui-grid-sheets')}>
      {#each view.sheets as { name, hidden, changed }, position (name)}
        <button class="button quiet" aria-pressed={position === index} onclick={() => choose(position)}>
          {name}
          {#if hidden}<span role="img" aria-label={t('ui-view-hidden')}><Icon icon={EyeOff} size={13} /></span
            >{/if}
          {#if changed}<span class="dot" role="img" aria-label={t('ui-review-changed')}></span>{/if}
        </button>
      {/each}
    </div>
    {#if view.has_pages}
      <Segments
        label={t('ui-view-as')}
        values={['cells', 'layout'] as const}
        value={form}
        name={(one) => t(`ui-grid-${one}`)}
        onchange={(one) => ([form, viewer.quote] = [one, undefined])}
      />
    {/if}
  </div>
{/if}

<style>
  details {
    --most: 180px;
    border-top: 1px solid var(--line);

    div {
      padding: 0 20px 8px;
      font-size: 13px;
    }
  }

  summary {
    padding: 6px 14px;
    outline-offset: -2px;
  }

  .tabs {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    max-height: 96px;
    overflow-y: auto;
  }

  .button {
    outline-offset: -2px;
  }

  .button[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }

  .dot {
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--ask);
  }
</style>
