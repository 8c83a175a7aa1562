<!-- @component The whole window: the first start, or an open folder, with the settings over either. -->
<script lang="ts">
  import Toasts from './controls/Toasts.svelte';
  import { ask } from './lib/ask';
  import { dropStraySecondClick } from './lib/clicks';
  import { t } from './lib/words.svelte';
  import { attempt } from './lib/work.svelte';
  import Shortcuts from './Shortcuts.svelte';
  import Welcome from './start/Welcome.svelte';
  import { layout } from './state/layout.svelte';
  import { session } from './state/session.svelte';
  import LinkQuestion from './text/LinkQuestion.svelte';
  import Workspace from './Workspace.svelte';

  $effect.pre(() => {
    document.documentElement.dataset.theme = layout.kept.theme;
    layout.save();
  });

  $effect(() => attempt(ask('set_zoom', { percent: layout.kept.zoom })));

  /** The browser's own menu offers "Back" and "Reload", so it appears only for text. */
  function oncontextmenu(event: MouseEvent) {
    const editable = event.target instanceof Element && event.target.matches('input, textarea');
    if (!editable && getSelection()?.isCollapsed) event.preventDefault();
  }

  let wasAway = false;

  function onfocus() {
    if (wasAway) attempt(session.catchUp());
  }
</script>

<svelte:window
  onclickcapture={dropStraySecondClick}
  {oncontextmenu}
  {onfocus}
  onblur={() => (wasAway = true)}
/>
<Shortcuts />

<div class="screen" hidden={layout.settings !== undefined}>
  {#if session.folder}
    <Workspace folder={session.folder} />
  {:else}
    <Welcome />
  {/if}
</div>
{#if layout.settings}
  {#await import('./settings/Settings.svelte')}
    <p class="for-readers">{t('ui-working')}</p>
  {:then { default: Settings }}
    <Settings page={layout.settings} />
  {/await}
{/if}
{#if layout.link}<LinkQuestion url={layout.link} />{/if}
{#if !session.folder || layout.chatCovered}<Toasts floating />{/if}

<style>
  .screen {
    height: 100%;
  }
</style>
