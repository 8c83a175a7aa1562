<!-- @component The chat's title and its menu, and a way to any other chat that waits for an answer. -->
<script lang="ts">
  import { Download, Ellipsis, Hand, PanelLeft, Pencil, SquarePen, Trash2 } from 'lucide';
  import { onDestroy } from 'svelte';
  import Icon from '../controls/Icon.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import Question from '../controls/Question.svelte';
  import { ask } from '../lib/ask';
  import { catchFocus } from '../lib/focus';
  import { focused } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Chat } from '../state/chat.svelte';
  import { layout } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import Jobs from './Jobs.svelte';

  const { chat }: { chat: Chat | undefined } = $props();
  const title = $derived(chat?.info.title || t('ui-new-chat'));
  const waiting = $derived(
    [...session.chats.values()].find((other) => other !== chat && other.cards.length > 0),
  );
  /** The chat whose title is being edited. It stays that one, whichever comes on screen meanwhile. */
  let renaming: Chat | undefined;
  let renamed = $state<string>();
  let deleting = $state(false);

  function rename() {
    if (renaming && renamed?.trim() && renamed !== renaming.info.title)
      attempt(ask('rename_chat', { chat: renaming.id, title: renamed }));
    renaming = renamed = undefined;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Escape') renaming = undefined;
    rename();
    catchFocus();
  }

  onDestroy(rename);
</script>

<header class="bar">
  {#if !layout.sidebarShown}
    <IconButton
      icon={PanelLeft}
      label={t('ui-show-sidebar')}
      shortcut="sidebar"
      onclick={() => (layout.sidebarShown = true)}
    />
    <IconButton
      icon={SquarePen}
      label={t('ui-new-chat')}
      shortcut="new-chat"
      disabled={!chat}
      onclick={() => attempt(session.newChat())}
    />
  {/if}
  {#if renamed === undefined}
    <h1 class={['clip', { 'for-readers': !chat?.lines.length }]}>{title}</h1>
  {:else}
    <input
      class="input"
      aria-label={t('ui-chat-title')}
      bind:value={renamed}
      onblur={rename}
      {onkeydown}
      {@attach focused}
    />
  {/if}
  <span class="grow"></span>
  {#if waiting}
    <button class="waiting button" onclick={() => attempt(session.reveal(waiting))}>
      <Icon icon={Hand} size={14} />{t('ui-other-chat-asks')}
    </button>
  {/if}
  {#if chat?.lines.length}{#key chat.id}<Jobs {chat} />{/key}{/if}
  {#if chat?.lines.length}
    <Menu label={t('ui-chat-menu')} width={240}>
      {#snippet face()}<Icon icon={Ellipsis} />{/snippet}
      <button class="option" onclick={() => ([renaming, renamed] = [chat, title])}
        ><Icon icon={Pencil} />{t('ui-rename')}</button
      >
      <button class="option" onclick={() => attempt(ask('save_chat', { chat: chat.id, title }))}>
        <Icon icon={Download} />{t('ui-export')}
      </button>
      <hr />
      <button class="option delete" onclick={() => (deleting = true)}
        ><Icon icon={Trash2} />{t('ui-delete-chat')}</button
      >
    </Menu>
  {/if}
</header>
{#if deleting && chat}
  <Question
    title={t('ui-delete-chat-title')}
    yes={t('ui-delete-chat')}
    danger
    onyes={() => attempt(session.deleteChat(chat.id))}
    onclose={() => (deleting = false)}
  >
    <p class="muted">{t('ui-delete-chat-means', { title })}</p>
  </Question>
{/if}

<style>
  h1 {
    padding: 0 10px;
    font-weight: 550;
  }

  input {
    width: 420px;
  }

  header > :global(.button) {
    flex: none;
  }

  .waiting {
    min-height: 28px;
    border-color: var(--ask-line);
    background-color: var(--ask-soft);
    color: var(--ask);
  }

  .delete {
    color: var(--danger);
  }
</style>
