<!-- @component An open folder: the sidebar, the chat and the preview, side by side or, if narrow, stacked. -->
<script lang="ts">
  import ChatHeader from './chat/ChatHeader.svelte';
  import ChatPane from './chat/ChatPane.svelte';
  import Splitter from './controls/Splitter.svelte';
  import Toasts from './controls/Toasts.svelte';
  import { returnsFocus } from './lib/focus';
  import { isSpareEscape } from './lib/keys';
  import { nextPaint } from './lib/paint.svelte';
  import { t } from './lib/words.svelte';
  import type { OpenFolder } from './protocol';
  import Sidebar from './sidebar/Sidebar.svelte';
  import FirstModel from './start/FirstModel.svelte';
  import { layout, PREVIEW_WIDTHS } from './state/layout.svelte';
  import { session } from './state/session.svelte';

  const { folder }: { folder: OpenFolder } = $props();

  // The composer comes first. Drawing the sidebar with it would hold up the first key.
  const firstPaint = nextPaint();

  function uncoverOnEscape(event: KeyboardEvent) {
    if (layout.settings || !isSpareEscape(event)) return;
    if (layout.chatCovered) layout.showChat();
    else layout.preview = undefined;
  }
</script>

<svelte:window onkeydown={uncoverOnEscape} />

<div class={['workspace', { narrow: layout.narrow }]}>
  <nav aria-label={t('ui-sidebar')} hidden={!layout.sidebarShown} style:width="{layout.kept.sidebarWidth}px">
    {#if firstPaint.done}{#key folder}<Sidebar {folder} />{/key}{/if}
    <Splitter
      label={t('ui-resize-sidebar')}
      edge="right"
      min={210}
      max={440}
      bind:size={layout.kept.sidebarWidth}
    />
  </nav>
  {#if layout.narrow && layout.drawerOpen}
    <button class="veil" tabindex="-1" aria-label={t('ui-close')} onclick={() => (layout.drawerOpen = false)}
    ></button>
  {/if}
  <main inert={layout.chatCovered}>
    {#key session.chat}<ChatHeader chat={session.chat} />{/key}
    {#if !layout.chatCovered}<Toasts />{/if}
    {#if session.chat}
      {#key session.chat}<ChatPane chat={session.chat} {folder} />{/key}
    {:else}
      <FirstModel />
    {/if}
  </main>
  {#if layout.preview !== undefined}
    <aside aria-label={t('ui-preview')} style:--width="{layout.kept.previewWidth}px" {@attach returnsFocus}>
      {#if !layout.narrow}
        <Splitter
          label={t('ui-resize-preview')}
          edge="left"
          min={PREVIEW_WIDTHS.narrowest}
          max={PREVIEW_WIDTHS.widest}
          bind:size={layout.kept.previewWidth}
        />
      {/if}
      {#await import('./preview/Preview.svelte') then { default: Preview }}
        {#key layout.opening}<Preview />{/key}
      {/await}
    </aside>
  {/if}
</div>

<style>
  .workspace {
    display: flex;
    height: 100%;
  }

  nav,
  main,
  aside {
    position: relative;
    display: flex;
    flex-direction: column;
    min-width: 0;
    /* If it were stretched to this, WebKit would paint all of it again after each change within. */
    height: 100%;
  }

  nav {
    flex: none;
    max-width: 85vw;
    border-right: 1px solid var(--line);
    background: var(--side);
  }

  main {
    flex: 1 0 380px;
  }

  aside {
    flex: 0 1 var(--width);
    border-left: 1px solid var(--line);
    background: var(--ground);
  }

  .narrow {
    main {
      flex-basis: 0;
    }

    nav {
      position: fixed;
      z-index: 5;
      inset: 0 auto 0 0;
    }

    aside {
      position: fixed;
      z-index: 3;
      inset: 0;
      border: 0;
    }
  }

  .veil {
    position: fixed;
    z-index: 4;
    inset: 0;
    background: var(--veil);
    cursor: default;
  }
</style>
