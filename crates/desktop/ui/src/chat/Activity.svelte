<!-- @component The end of the transcript: that the model is at work or why it is not, and the messages that wait. -->
<script lang="ts">
  import Spinner from '../controls/Spinner.svelte';
  import { catchFocus, focusComposer } from '../lib/focus';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Chat } from '../state/chat.svelte';

  const { chat }: { chat: Chat } = $props();
  const last = $derived(chat.ownLines.at(-1));
  const showsItself = $derived(last?.type === 'reasoning' || (last?.type === 'step' && !last.end));

  /** Screen readers hear how things stand, and not every word as it streams in. */
  const status = $derived.by(() => {
    if (chat.cards[0]) return t('ui-status-asks', { title: chat.cards[0].title });
    if (chat.running) return t('ui-working');
    if (chat.unfinished === 'interrupted') return t('chat-interrupted');
    return t(`ui-status-${chat.unfinished ?? 'done'}`);
  });

  async function goOn() {
    await chat.send(t('ui-go-on'));
    catchFocus();
  }
</script>

<p class="for-readers" role="status">{status}</p>
{#if chat.running && chat.cards.length === 0 && !showsItself}
  <div class="working row muted" aria-hidden="true"><Spinner />{t('ui-working')}</div>
{:else if !chat.running && chat.unfinished}
  <div class="unfinished row">
    {#if chat.unfinished === 'stopped'}<p class="muted" aria-hidden="true">{status}</p>{/if}
    <button class="button" onclick={() => attempt(goOn())}>
      {chat.unfinished === 'failed' ? t('ui-try-again') : t('ui-continue')}
    </button>
  </div>
{/if}
{#each chat.queued as text, index (index)}
  <div class="queued">
    <p class="verbatim">{text}</p>
    <span class="small muted">
      {t('ui-queued')} ·
      <button class="link" onclick={() => attempt(chat.withdraw(text).then(focusComposer))}
        >{t('ui-withdraw')}</button
      >
    </span>
  </div>
{/each}

<style>
  .unfinished {
    margin-top: 10px;
    font-size: 13.5px;
  }

  .working {
    height: 28px;
    font-size: 13.5px;
    animation: arrive 0.2s 0.15s backwards;
  }

  .queued {
    display: grid;
    gap: 2px;
    justify-items: end;
    margin: 12px 0 0 15%;

    p {
      padding: 8px 14px;
      border: 1px dashed var(--edge);
      border-radius: 18px;
      font-size: 15px;
    }
  }
</style>
