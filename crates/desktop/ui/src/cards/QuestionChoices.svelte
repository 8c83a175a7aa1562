<!-- @component The ways to answer a question of the model's: one of its options, words of one's own, or not at all. -->
<script lang="ts">
  import Note from '../controls/Note.svelte';
  import { ask } from '../lib/ask';
  import { focusComposer } from '../lib/focus';
  import { t } from '../lib/words.svelte';
  import { Action, submitted } from '../lib/work.svelte';
  import type { Card } from '../protocol';

  const { card, options }: { card: Card; options: string[] } = $props();
  const action = new Action();
  let text = $state('');

  function answer(note?: string) {
    void action.run(async () => {
      await ask('answer', { card: card.card, choice: note ? 'once' : 'deny', note });
      focusComposer();
    });
  }
</script>

<footer class="stack">
  {#if options.length > 0}
    <div class="options row wrap">
      {#each options as option, index (index)}
        <button class="button" disabled={action.busy} onclick={() => answer(option)}>{option}</button>
      {/each}
    </div>
  {/if}
  <form class="row wrap" onsubmit={submitted(() => text.trim() && answer(text.trim()))}>
    <input
      class="input grow"
      aria-label={t('ui-question-own')}
      placeholder={t('ui-question-own')}
      bind:value={text}
    />
    <button type="button" class="button" data-choice="deny" disabled={action.busy} onclick={() => answer()}>
      {t('question-skip')}
    </button>
    <button class="button" data-choice="once" disabled={action.busy || !text.trim()}>
      {t('question-answer')}
    </button>
  </form>
  <Note text={action.problem} />
</footer>

<style>
  footer {
    gap: 10px;
    padding: 12px 16px 14px;
    border-top: 1px solid var(--line);
  }

  .options .button {
    max-width: 100%;
    padding-block: 4px;
    text-align: left;
    white-space: normal;
  }

  input {
    flex-basis: 180px;
  }
</style>
