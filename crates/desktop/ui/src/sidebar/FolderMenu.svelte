<!-- @component The open folder's name, and the way to another folder. -->
<script lang="ts">
  import { ChevronDown, Compass, FolderOpen } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import Menu from '../controls/Menu.svelte';
  import { keysOf } from '../lib/keys';
  import { nameOf } from '../lib/paths';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { OpenFolder } from '../protocol';
  import Logo from '../start/Logo.svelte';
  import { session } from '../state/session.svelte';
  import RecentFolders from './RecentFolders.svelte';

  const { folder }: { folder: OpenFolder } = $props();
</script>

<Menu label={t('ui-switch-folder')} width={320}>
  {#snippet face()}
    <span class="logo"><Logo size={20} /></span>
    <span class="name clip">{nameOf(folder.path)}</span>
    <Icon icon={ChevronDown} size={14} />
  {/snippet}
  <button class="option" onclick={() => attempt(session.pickFolder())}>
    <Icon icon={FolderOpen} /><span class="grow">{t('ui-choose-folder')}</span>
    <kbd aria-hidden="true">{keysOf('open-folder')}</kbd>
  </button>
  <button class="option" onclick={() => attempt(session.startTour())}>
    <Icon icon={Compass} />{t('ui-take-tour')}
  </button>
  <RecentFolders />
</Menu>

<style>
  .logo {
    display: flex;
    margin-left: -2px;
  }

  .name {
    color: var(--text);
    font-size: 14px;
    font-weight: 600;
  }
</style>
