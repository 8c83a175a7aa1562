<!-- @component The next message, with the mode, the model and the use of context beside it. -->
<script lang="ts">
  import { ArrowUp, Paperclip, Square } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import { attachFiles } from '../files/attach';
  import { focusComposer } from '../lib/focus';
  import { keysOf } from '../lib/keys';
  import { pastedPictures } from '../lib/pictures';
  import { t } from '../lib/words.svelte';
  import { Action, toasts } from '../lib/work.svelte';
  import ModelMenu from '../models/ModelMenu.svelte';
  import type { Chat } from '../state/chat.svelte';
  import Attachments from './Attachments.svelte';
  import ContextUse from './ContextUse.svelte';
  import MessageField from './MessageField.svelte';
  import ModeMenu from './ModeMenu.svelte';
  import PlanSwitch from './PlanSwitch.svelte';

  const { chat, tour, onsend }: { chat: Chat; tour: boolean; onsend: () => void } = $props();
  const { draft } = $derived(chat);
  const action = new Action();
  const empty = $derived(draft.isEmpty);

  $effect(() => {
    void draft.save();
  });

  function send() {
    if (empty) return;
    onsend();
    focusComposer();
    // They would take room from what comes next.
    toasts.clear();
    void action.run(() => chat.sendDraft());
  }

  function onpaste(event: ClipboardEvent) {
    void action.run(async () => chat.attach(await pastedPictures(event)));
  }
</script>

<div class="stack">
  <Note text={action.problem} />
  <div class="composer">
    <Attachments bind:images={draft.images} />
    <MessageField
      bind:text={draft.text}
      placeholder={chat.running ? t('ui-message-queues') : t('ui-message-hint')}
      onsend={send}
      {onpaste}
    />
    <div class="controls">
      <IconButton
        icon={Paperclip}
        label={t('ui-attach-files')}
        onclick={() => action.run(() => attachFiles(chat, 'pick_attachments'))}
      />
      <ModeMenu {chat} />
      {#if !tour}<PlanSwitch {chat} />{/if}
      <span class="grow"></span>
      <ContextUse usage={chat.usage} />
      {#if !tour}<ModelMenu {chat} />{/if}
      {#if chat.running}
        <button
          class="round stop"
          aria-label={t('ui-stop')}
          title="{t('ui-stop')} ({keysOf('stop')})"
          onmousedown={(event) => event.preventDefault()}
          onclick={() => action.run(() => chat.stop().then(focusComposer))}
        >
          <Icon icon={Square} size={12} />
        </button>
      {/if}
      {#if !chat.running || !empty}
        <button class="round" aria-label={t('ui-send')} title={t('ui-send')} disabled={empty} onclick={send}>
          <Icon icon={ArrowUp} size={18} />
        </button>
      {/if}
    </div>
  </div>
</div>

<style>
  .composer {
    position: relative;
    border: 1px solid var(--line-strong);
    border-radius: 18px;
    background: var(--raised);
    box-shadow: var(--shadow);

    &:has(:global(textarea:focus)) {
      border-color: var(--edge);
    }
  }

  .controls {
    container: controls / inline-size;
    display: flex;
    gap: 2px;
    align-items: center;
    padding: 2px 9px 9px 10px;
  }

  .round {
    display: grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    margin-left: 4px;
    border-radius: 50%;
    background: var(--accent);
    color: var(--on-accent);

    &:disabled {
      background: var(--chosen);
      color: var(--muted);
      opacity: 1;
    }
  }

  .stop {
    background: var(--text);
    color: var(--ground);

    :global(svg) {
      fill: currentColor;
    }
  }
</style>
