<!-- @component The end of the transcript: that the model is at work, and the messages that wait for it. -->
<script lang="ts">
  import Spinner from '../controls/Spinner.svelte';
  import { t } from '../lib/words.svelte';
  import type { Chat } from '../state/chat.svelte';

  const { chat }: { chat: Chat } = $props();
  const last = $derived(chat.lines.at(-1));
  const showsItself = $derived(last?.type === 'reasoning' || (last?.type === 'step' && !last.end));

  /** Screen readers hear how things stand, and not every word as it streams in. */
  const status = $derived.by(() => {
    if (chat.cards[0]) return t('ui-status-asks', { title: chat.cards[0].title });
    return chat.running ? t('ui-working') : t('ui-status-done');
  });
</script>

<p class="for-readers" role="status">{status}</p>
{#if chat.running && chat.cards.length === 0 && !showsItself}
  <div class="working row muted" aria-hidden="true"><Spinner />{t('ui-working')}</div>
{/if}
{#each chat.queued as text, index (index)}
  <div class="queued">
    <p class="verbatim">{text}</p>
    <span class="small muted">{t('ui-queued')}</span>
  </div>
{/each}

<style>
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
