<!-- @component The folder's tree, or the files that match the filter. Only the lines in sight are drawn. -->
<script lang="ts">
  import Empty from '../controls/Empty.svelte';
  import Note from '../controls/Note.svelte';
  import SearchField from '../controls/SearchField.svelte';
  import { ask } from '../lib/ask';
  import { arrowed } from '../lib/keys';
  import { parentOf } from '../lib/paths';
  import { t } from '../lib/words.svelte';
  import { attempt, Query } from '../lib/work.svelte';
  import type { Entry } from '../protocol';
  import { layout } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import type { Tree } from '../state/tree.svelte';
  import FileRow from './FileRow.svelte';

  const ROW = 27;
  const SPARE_ROWS = 6;
  const MOST_MATCHES = 100;

  const { tree }: { tree: Tree } = $props();
  const id = $props.id();
  let filter = $state('');
  let list = $state<HTMLElement>();
  let height = $state(0);
  let scrolled = $state(0);
  /** The path of the line that the keyboard is on. */
  let cursor = $state<string>();

  const matches = new Query(
    async () => (filter.trim() ? ask('find_files', { query: filter, limit: MOST_MATCHES }) : null),
    () => tree.revision,
  );
  const rows = $derived(matches.value?.map((entry) => ({ entry, depth: 0 })) ?? tree.rows);
  const at = $derived(Math.max(0, rows?.findIndex(({ entry }) => entry.path === cursor) ?? 0));
  const first = $derived(Math.max(0, Math.floor(scrolled / ROW) - SPARE_ROWS));
  const last = $derived(first + Math.ceil(height / ROW) + 2 * SPARE_ROWS);

  async function choose(entry: Entry) {
    cursor = entry.path;
    if (!entry.is_dir) layout.showFile(entry.path);
    else if (!filter) await tree.toggle(entry.path);
    else {
      await tree.reveal(entry.path);
      filter = '';
    }
  }

  function moveTo(index: number) {
    cursor = rows?.[index]?.entry.path ?? cursor;
    list?.scrollTo({ top: Math.max((at + 1) * ROW - height, Math.min(scrolled, at * ROW)) });
  }

  /** The keys that the filter and the tree share. */
  function steer(event: KeyboardEvent) {
    const next = arrowed(event, at, rows?.length ?? 0);
    const entry = rows?.[at]?.entry;
    if (next !== undefined) moveTo(next);
    else if (event.key === 'Enter' && entry) attempt(choose(entry));
  }

  function onkeydown(event: KeyboardEvent) {
    const entry = rows?.[at]?.entry;
    if (!rows || !entry) return;
    const unfolded = tree.isUnfolded(entry.path);
    if (event.key === 'Home') moveTo(0);
    else if (event.key === 'End') moveTo(rows.length - 1);
    else if (entry.is_dir && event.key === (unfolded ? 'ArrowLeft' : 'ArrowRight')) attempt(choose(entry));
    else if (event.key === 'ArrowRight' && unfolded) moveTo(at + 1);
    else if (event.key === 'ArrowLeft')
      moveTo(rows.findIndex((row) => row.entry.path === parentOf(entry.path)));
    else steer(event);
  }

  function startOver() {
    cursor = undefined;
    list?.scrollTo({ top: 0 });
  }
</script>

<SearchField
  id="find-file"
  label={t('ui-find-file')}
  bind:value={filter}
  oninput={startOver}
  onkeydown={steer}
/>
<Note text={matches.problem} />
{#if rows?.length === 0}
  <Empty text={filter ? t('ui-no-file-found') : t('ui-folder-empty')} />
{/if}
<div
  bind:this={list}
  bind:clientHeight={height}
  class={['tree', { filtered: filter }]}
  role="tree"
  tabindex="0"
  hidden={!rows?.length}
  aria-label={t('ui-files')}
  aria-activedescendant={rows?.length && at >= first && at < last ? `${id}-${at}` : undefined}
  {onkeydown}
  onscroll={({ currentTarget }) => (scrolled = currentTarget.scrollTop)}
>
  <div style:height="{(rows?.length ?? 0) * ROW}px" style:padding-top="{first * ROW}px" style:--row="{ROW}px">
    {#each rows?.slice(first, last) ?? [] as { entry, depth }, index (entry.path)}
      <FileRow
        id="{id}-{first + index}"
        {entry}
        {depth}
        flat={Boolean(matches.value)}
        unfolded={tree.isUnfolded(entry.path)}
        atCursor={first + index === at}
        mark={session.chat?.markOf(entry.path)}
        onclick={() => attempt(choose(entry))}
      />
    {/each}
  </div>
</div>

<style>
  .tree {
    flex: 1;
    margin: 2px -8px 0;
    padding: 0 8px;
    overflow: hidden auto;
    outline: none;

    &:focus-visible {
      --cursor: var(--accent);
    }

    &.filtered:not(:focus-visible) {
      --cursor: var(--line-strong);
    }
  }
</style>
