<!-- @component A message of the user's, which can be edited and sent again. -->
<script lang="ts">
  import { Pencil } from 'lucide';
  import CopyButton from '../controls/CopyButton.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import Switch from '../controls/Switch.svelte';
  import { ask } from '../lib/ask';
  import { catchFocus } from '../lib/focus';
  import { focused, isSend } from '../lib/keys';
  import { sourceOf } from '../lib/pictures';
  import { t } from '../lib/words.svelte';
  import { Action, Query, submitted } from '../lib/work.svelte';
  import type { Image } from '../protocol';
  import type { Chat, UserLine } from '../state/chat.svelte';
  import Attachments from './Attachments.svelte';

  const { chat, line }: { chat: Chat; line: UserLine } = $props();
  const action = new Action();
  let edited = $state<string>();
  let tools = $state<HTMLElement>();
  let restore = $state(false);
  const changed = $derived(chat.filesChangedFrom(line));
  const pictures = new Query(async () =>
    line.images > 0 ? ask('show_pictures', { chat: chat.id, message: line.message }) : undefined,
  );
  /** The pictures that are left, once one has been taken off the edited message. */
  let images = $state.raw<Image[]>();

  function resend() {
    return action.run(async () => {
      await chat.resend(line, { text: edited ?? '', images, restore_files: restore });
      edited = undefined;
      catchFocus();
    });
  }

  function cancel() {
    edited = images = undefined;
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
        <div class="pictures row wrap">
          {#each pictures.value ?? [] as picture (picture)}
            <img src={sourceOf(picture)} alt={t('ui-picture')} />
          {/each}
          <Note text={pictures.problem} />
        </div>
      {/if}
      <p class="verbatim">{line.text}</p>
    </div>
  </div>
{:else}
  <form class="stack" onsubmit={submitted(resend)}>
    <Attachments bind:images={() => images ?? pictures.value ?? [], (left) => (images = left)} />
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

  /* It has its height before the pictures have come, so that nothing below it jumps. */
  .pictures {
    min-height: 120px;
    margin: 6px 0;
  }

  img {
    max-width: 100%;
    height: 120px;
    border-radius: 10px;
    object-fit: contain;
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
