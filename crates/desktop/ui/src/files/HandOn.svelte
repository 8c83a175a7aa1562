<!-- @component The lines of a menu that hand a file to the system. -->
<script lang="ts">
  import { ExternalLink, FolderOpen } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';

  const { path, isDir = false }: { path: string; isDir?: boolean } = $props();
</script>

{#if !isDir}
  <button class="option" onclick={() => attempt(ask('open_file', { path }))}>
    <Icon icon={ExternalLink} />{t('ui-file-open')}
  </button>
{/if}
<button class="option" onclick={() => attempt(ask('reveal_file', { path }))}>
  <Icon icon={FolderOpen} />{t('ui-file-reveal')}
</button>
