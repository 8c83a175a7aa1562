<!-- @component The folder, its chats and its files. -->
<script lang="ts">
  import { PanelLeft, Settings, ShieldCheck, SquarePen } from 'lucide';
  import Chevron from '../controls/Chevron.svelte';
  import Icon from '../controls/Icon.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Splitter from '../controls/Splitter.svelte';
  import Tasks from '../controls/Tasks.svelte';
  import Files from '../files/Files.svelte';
  import { keysOf } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { OpenFolder } from '../protocol';
  import { layout } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import Entrances from '../tasks/Entrances.svelte';
  import FolderMenu from './FolderMenu.svelte';
  import History from './History.svelte';

  const { folder }: { folder: OpenFolder } = $props();
  const { kept } = layout;
</script>

<div class="bar top">
  <FolderMenu {folder} />
  <IconButton
    icon={PanelLeft}
    label={t('ui-hide-sidebar')}
    shortcut="sidebar"
    onclick={() => (layout.sidebarShown = false)}
  />
</div>
<div class="chats">
  <button class="option" disabled={!session.chat} onclick={() => attempt(session.newChat())}>
    <span class="muted"><Icon icon={SquarePen} /></span>
    <span class="grow">{t('ui-new-chat')}</span>
    <kbd aria-hidden="true">{keysOf('new-chat')}</kbd>
  </button>
  {#if !folder.tour}<Entrances />{/if}
  <History />
</div>
<div class={['files', { open: kept.filesShown }]} style:--height="{kept.filesHeight}px">
  {#if kept.filesShown}
    <Splitter label={t('ui-resize-files')} edge="top" min={130} max={1200} bind:size={kept.filesHeight} />
  {/if}
  <button
    class="heading row caption"
    aria-expanded={kept.filesShown}
    onclick={() => (kept.filesShown = !kept.filesShown)}
  >
    {t('ui-files')}<Chevron open={kept.filesShown} />
  </button>
  {#if kept.filesShown}<Files tree={session.tree} />{/if}
</div>
<div class="bottom">
  <Tasks />
  <div class="row">
    <button class="option" onclick={() => (layout.settings = 'security')}>
      <span class="muted"><Icon icon={ShieldCheck} /></span>
      <span class="clip">{t('ui-page-security')}</span>
    </button>
    <IconButton
      icon={Settings}
      label={t('ui-settings')}
      shortcut="settings"
      onclick={() => (layout.settings = 'general')}
    />
  </div>
</div>

<style>
  .top {
    justify-content: space-between;
    padding-left: 8px;
  }

  .chats,
  .files {
    display: flex;
    flex-direction: column;
    padding: 0 8px;
  }

  .chats {
    flex: 1 0 130px;
    min-height: 0;
  }

  .option {
    flex-shrink: 0;

    &:not(:hover) kbd {
      visibility: hidden;
    }
  }

  .files {
    position: relative;
    border-top: 1px solid var(--line);

    &.open {
      flex: 0 1 var(--height);
      min-height: 0;
    }
  }

  .heading {
    flex: none;
    gap: 3px;
    margin: 5px 0 1px;
    padding: 4px 9px;
    border-radius: var(--radius);
  }

  .files:not(.open) .heading {
    margin-bottom: 5px;
  }

  .bottom {
    padding: 6px 10px 6px 8px;
    border-top: 1px solid var(--line);

    .option {
      flex-shrink: 1;
    }
  }
</style>
