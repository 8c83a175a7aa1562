<!-- @component What each shortcut does. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { shortcutOf, type Shortcut } from './lib/keys';
  import { attempt } from './lib/work.svelte';
  import { layout } from './state/layout.svelte';
  import { session } from './state/session.svelte';

  async function focus(selector: string) {
    await tick();
    document.querySelector<HTMLElement>(selector)?.focus();
  }

  function focusInChat(selector: string) {
    layout.showChat();
    return focus(selector);
  }

  function focusInSidebar(selector: string) {
    layout.settings = undefined;
    layout.sidebarShown = true;
    return focus(selector);
  }

  const ACTIONS: Record<Shortcut, () => unknown> = {
    'new-chat': () => session.chat && session.newChat().then(() => focusInChat('#composer')),
    'search-chats': () => focusInSidebar('#search-chats'),
    'find-file': () => {
      layout.kept.filesShown = true;
      return focusInSidebar('#find-file');
    },
    composer: () => focusInChat('#composer'),
    card: () => focusInChat('[data-card]'),
    stop: () => session.chat?.stop(),
    sidebar: () => (layout.sidebarShown = !layout.sidebarShown),
    'open-folder': () => session.pickFolder(),
    settings: () => (layout.settings = layout.settings ? undefined : 'general'),
    larger: () => layout.zoomBy(1),
    smaller: () => layout.zoomBy(-1),
    'usual-size': () => (layout.kept.zoom = 100),
  };

  function onkeydown(event: KeyboardEvent) {
    const shortcut = shortcutOf(event);
    if (!shortcut || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    attempt(Promise.resolve(ACTIONS[shortcut]()));
  }
</script>

<svelte:window {onkeydown} />
