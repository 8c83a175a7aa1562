<!-- @component Settings › MCP servers. -->
<script lang="ts">
  import { ClipboardPaste, Cloud, FolderInput, Plug, SquareTerminal } from 'lucide';
  import { SvelteMap } from 'svelte/reactivity';
  import Empty from '../../controls/Empty.svelte';
  import Fold from '../../controls/Fold.svelte';
  import Loaded from '../../controls/Loaded.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { Query } from '../../lib/work.svelte';
  import Section from '../Section.svelte';
  import FromFolder from './FromFolder.svelte';
  import Import from './Import.svelte';
  import Server from './Server.svelte';
  import ServerForm from './ServerForm.svelte';

  const query = new Query(() => ask('list_servers', {}));
  /** How often each server was added or edited here. Each time, it is drawn anew and tried at once. */
  const added = new SvelteMap<string, number>();

  async function onadded(names: string[]) {
    await query.refresh();
    for (const name of names) added.set(name, (added.get(name) ?? 0) + 1);
  }
</script>

<p class="lead">{t('ui-servers-lead')}</p>
<Section>
  <Loaded {query}>
    {#snippet children(servers)}
      {#each servers as info (info.name)}
        {#key added.get(info.name)}
          <Server {info} fresh={added.has(info.name)} refresh={query.refresh} onsaved={onadded} />
        {/key}
      {:else}
        <Empty icon={Plug} text={t('ui-no-servers')} />
      {/each}
    {/snippet}
  </Loaded>
</Section>
<Section title={t('ui-add-server')}>
  <Fold icon={ClipboardPaste} title={t('ui-server-import')} detail={t('ui-server-import-means')}
    ><Import {onadded} /></Fold
  >
  <Fold icon={FolderInput} title={t('ui-server-from-folder')} detail={t('ui-server-from-folder-means')}
    ><FromFolder {onadded} /></Fold
  >
  <Fold icon={SquareTerminal} title={t('ui-server-local')} detail={t('ui-server-local-means')}
    ><ServerForm type="local" onsaved={onadded} /></Fold
  >
  <Fold icon={Cloud} title={t('ui-server-remote')} detail={t('ui-server-remote-means')}
    ><ServerForm type="remote" onsaved={onadded} /></Fold
  >
</Section>
