<!-- @component The first start: choose a folder, or take the tour. -->
<script lang="ts">
  import { Compass, Folder, FolderOpen, Hand, Settings, Undo2 } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import { t } from '../lib/words.svelte';
  import { Action } from '../lib/work.svelte';
  import RecentFolders from '../sidebar/RecentFolders.svelte';
  import { layout } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import Logo from './Logo.svelte';

  const PROMISES = { folder: Folder, asks: Hand, undo: Undo2 };
  const action = new Action();
</script>

<main>
  <div class="corner">
    <IconButton
      icon={Settings}
      label={t('ui-settings')}
      shortcut="settings"
      onclick={() => (layout.settings = 'general')}
    />
  </div>
  <div class="welcome">
    <Logo size={64} />
    <h1>{t('ui-welcome-title')}</h1>
    <p class="lead muted">{t('ui-welcome-lead')}</p>
    <div class="buttons row wrap">
      <button class="button large primary" onclick={() => action.run(() => session.pickFolder())}>
        <Icon icon={FolderOpen} size={18} />{t('ui-choose-folder')}
      </button>
      <button class="button large" onclick={() => action.run(() => session.startTour())}>
        <Icon icon={Compass} size={18} />{t('ui-take-tour')}
      </button>
    </div>
    <p class="small muted">{t('ui-tour-needs')}</p>
    <div class="recent">
      <Note text={action.problem} />
      <RecentFolders />
    </div>
    <ul class="bare">
      {#each Object.entries(PROMISES) as [name, icon] (name)}
        <li>
          <span><Icon {icon} size={20} /></span>
          <h2>{t(`ui-promise-${name}`)}</h2>
          <p class="muted">{t(`ui-promise-${name}-means`)}</p>
        </li>
      {/each}
    </ul>
  </div>
</main>

<style>
  main {
    display: grid;
    height: 100%;
    overflow: auto;
  }

  .corner {
    position: fixed;
    top: 12px;
    right: 12px;
  }

  .welcome {
    display: grid;
    justify-items: center;
    width: 100%;
    max-width: 780px;
    margin: auto;
    padding: 40px 28px 56px;
    text-align: center;
  }

  h1 {
    margin-top: 20px;
    font-size: 30px;
    letter-spacing: -0.025em;
    line-height: 1.2;
  }

  .lead {
    max-width: 46ch;
    margin-top: 10px;
    font-size: 16px;
    text-wrap: balance;
  }

  .buttons {
    gap: 10px;
    justify-content: center;
    margin: 30px 0 12px;
  }

  .recent {
    display: grid;
    grid-template-columns: minmax(0, 360px);
    gap: 2px;
    margin-top: 20px;
    text-align: start;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(190px, 1fr));
    gap: 22px 32px;
    width: 100%;
    margin-top: 28px;
    padding-top: 32px;
    border-top: 1px solid var(--line);
    font-size: 13.5px;
    text-align: start;
  }

  li span {
    color: var(--accent);
  }

  h2 {
    margin: 10px 0 2px;
  }
</style>
