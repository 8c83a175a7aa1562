<!-- @component A message of the user's, which can be edited and sent again. -->
<script lang="ts">
  import { Image, Pencil } from 'lucide';
  import CopyButton from '../controls/CopyButton.svelte';
  import Icon from '../controls/Icon.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import Switch from '../controls/Switch.svelte';
  import { catchFocus } from '../lib/focus';
  import { focused, isSend } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { Action, submitted } from '../lib/work.svelte';
  import type { Chat, Line } from '../state/chat.svelte';

  const { chat, line }: { chat: Chat; line: Extract<Line, { type: 'user' }> } = $props();
  const action = new Action();
  let edited = $state<string>();
  let tools = $state<HTMLElement>();
  let restore = $state(false);
  const changed = $derived(chat.filesChangedFrom(line));

  function resend() {
    return action.run(async () => {
      if (!edited?.trim()) return;
      await chat.resend(line, edited, restore);
      edited = undefined;
      catchFocus();
    });
  }

  function cancel() {
    edited = undefined;
    catchFocus(() => tools?.lastElementChild);
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Escape') cancel();
    else if (isSend(event)) void resend();
    else return;
    event.preventDefault();
  }
</script>

{#if edited === undefined}
  <div class="message">
    <div class="tools" bind:this={tools}>
      <CopyButton text={line.text} />
      {#if !chat.running}
        <IconButton icon={Pencil} label={t('ui-edit-message')} onclick={() => (edited = line.text)} />
      {/if}
    </div>
    <div class="bubble">
      {#if line.images > 0}
        <p class="row small muted">
          <Icon icon={Image} size={14} />{t('ui-pictures', { count: line.images })}
        </p>
      {/if}
      <p class="verbatim">{line.text}</p>
    </div>
  </div>
{:else}
  <form class="stack" onsubmit={submitted(resend)}>
    <textarea
      class="input"
      rows="3"
      aria-label={t('ui-edit-message')}
      bind:value={edited}
      {onkeydown}
      {@attach focused}
    ></textarea>
    {#if changed > 0}
      <div class="row">
        <Switch label={t('edit-files-restore')} on={restore} onchange={(on) => (restore = on)} />
        <p class="grow small">
          {t('edit-files-restore')}
          <span class="muted">· {t('edit-files-question', { count: changed })}</span>
        </p>
      </div>
    {/if}
    <Note text={action.problem} />
    <div class="row">
      <p class="grow small muted">{t('ui-edit-means')} {restore ? '' : t('ui-edit-keeps-files')}</p>
      <button type="button" class="button" onclick={cancel}>{t('ui-cancel')}</button>
      <button class="button primary">{t('ui-send')}</button>
    </div>
  </form>
{/if}

<style>
  .message,
  form {
    margin: 24px 0 18px;

    &:first-child {
      margin-top: 8px;
    }
  }

  .message {
    display: flex;
    gap: 6px;
    align-items: flex-end;
    justify-content: flex-end;

    &:not(:hover, :focus-within) .tools {
      opacity: 0;
    }
  }

  .tools {
    display: flex;
    justify-content: flex-end;
    width: 56px;
    margin-bottom: 6px;
  }

  .bubble {
    max-width: 80%;
    padding: 9px 15px;
    border-radius: 18px;
    background: var(--chosen);
    font-size: 15px;
  }

  form {
    gap: 8px;
  }

  textarea {
    padding: 9px 14px;
    border-radius: var(--radius-large);
    font-size: 15px;
  }
</style>
