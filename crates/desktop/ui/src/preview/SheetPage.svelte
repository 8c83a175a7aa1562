<!-- @component A sheet as a page, with its colours, borders, charts and pictures. -->
<script lang="ts">
  import Empty from '../controls/Empty.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import type { Source } from '../protocol';
  import Pages from './Pages.svelte';
  import type { Viewer } from './viewer.svelte';

  interface Props {
    /** The workbook. */
    source: Source;
    version: string;
    name: string;
    viewer: Viewer;
  }

  const { source, version, name, viewer }: Props = $props();
  const { revision } = $derived(source);
  const page: Source = $derived({
    ...source,
    revision: revision?.side === 'changes' ? { ...revision, side: 'after' } : revision,
    sheet_as_page: name,
  });
  const query = new Query(
    () => ask('show_file', page),
    () => version,
  );
</script>

{#if query.value?.type === 'pages'}
  <Pages source={page} view={query.value} {viewer} caption={t('ui-grid-layout-limit')} />
{:else}
  <div class="padded grow">
    <Loaded {query}>
      {#snippet children(shown)}
        {#if shown?.type === 'none'}<Empty text={shown.why} />{/if}
      {/snippet}
    </Loaded>
  </div>
{/if}
