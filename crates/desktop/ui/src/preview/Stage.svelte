<!-- @component One state of a file in the view that suits it, kept current while it is on show. -->
<script lang="ts">
  import { FileQuestion } from 'lucide';
  import Empty from '../controls/Empty.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import Segments from '../controls/Segments.svelte';
  import { edits } from '../files/edits.svelte';
  import { ask } from '../lib/ask';
  import { nameOf, parentOf } from '../lib/paths';
  import { sourceOf } from '../lib/pictures';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import type { FileView, Source } from '../protocol';
  import { session } from '../state/session.svelte';
  import BeforeAndAfter from './BeforeAndAfter.svelte';
  import Changes from './Changes.svelte';
  import Find from './Find.svelte';
  import Flow from './Flow.svelte';
  import Pages from './Pages.svelte';
  import Picture from './Picture.svelte';
  import TextFile from './TextFile.svelte';
  import type { Viewer } from './viewer.svelte';
  import Workbook from './Workbook.svelte';

  /** Stands for a file that is gone or no longer text, while an edit of it is not saved. */
  const GONE: FileView = { type: 'text', text: '', kind: 'plain', encoding: '', cut: false, version: '' };

  let {
    source,
    viewer,
    asText = $bindable(),
  }: { source: Source; viewer: Viewer; asText: boolean } = $props();
  let earlier: FileView | undefined;
  const query = new Query(
    async () => {
      const view = await ask('show_file', source);
      // The editor may have saved since, so a text that is back at its earlier version is news to it.
      if (view.type === 'text') return (earlier = view);
      // Another file of the directory may have been the one to change.
      const isSame = earlier && 'version' in earlier && 'version' in view && earlier.version === view.version;
      return (earlier = isSame ? earlier : view);
    },
    () => session.tree.revisionOf(parentOf(source.path)),
  );
  const isLost = $derived(query.problem !== undefined || query.value?.type === 'none');
  const view = $derived(isLost && !source.revision && edits.of(source.path) ? GONE : query.value);
  const hasText = $derived(
    source.revision?.side !== 'changes' && (asText || (view && 'has_text' in view && view.has_text)),
  );
  const isTable = $derived(view?.type === 'sheets' || view?.type === 'text');

  $effect(() => {
    viewer.isSearchable = view !== undefined && 'version' in view;
  });
</script>

{#if hasText && view}
  <div class="strip">
    <Segments
      label={t('ui-view-as')}
      values={['laid-out', 'text']}
      value={asText ? 'text' : 'laid-out'}
      name={(one) => t(one === 'text' ? 'ui-view-text' : isTable ? 'ui-view-table' : 'ui-view-pages')}
      onchange={(one) => (asText = one === 'text')}
    />
  </div>
{/if}
{#if source.revision?.side === 'changes' && viewer.changes}<Changes changes={viewer.changes} {viewer} />{/if}
{#if view?.type === 'pages' || view?.type === 'sheets' || view?.type === 'flow'}
  <Find {source} version={view.version} {viewer} />
{/if}

{#if view?.type === 'text'}
  <TextFile {source} {view} {viewer} />
{:else if view?.type === 'pages'}
  <Pages {source} {view} {viewer} />
{:else if view?.type === 'sheets'}
  <Workbook {source} {view} {viewer} />
{:else if view?.type === 'flow'}
  <Flow path={source.path} {view} {viewer} />
{:else if view?.type === 'image'}
  <Picture src={sourceOf(view)} name={nameOf(source.path)} />
{:else if view?.type === 'images'}
  <BeforeAndAfter before={view.before} after={view.after} />
{:else}
  <div class="padded">
    <Loaded {query}>
      {#snippet children(shown)}
        {#if shown?.type === 'none'}<Empty icon={FileQuestion} text={shown.why} />{/if}
      {/snippet}
    </Loaded>
  </div>
{/if}
