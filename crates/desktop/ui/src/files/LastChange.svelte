<!-- @component Says what was just done by hand, and offers to undo it. -->
<script lang="ts">
  import { Undo2, X } from 'lucide';
  import IconButton from '../controls/IconButton.svelte';
  import Question from '../controls/Question.svelte';
  import { catchFocus } from '../lib/focus';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Hand } from './hand.svelte';

  const { hand }: { hand: Hand } = $props();
  const backToTree = () => catchFocus(() => document.querySelector('[role=tree]'));
</script>

<div role="status">
  {#if hand.news}
    <div class="news small">
      <p class="grow verbatim">{hand.news}</p>
      <!-- After an undo it is gone, so that a double click does not take back another change. -->
      {#if hand.done.at(-1)?.summary === hand.news}
        <IconButton icon={Undo2} label={t('ui-undo')} onclick={() => attempt(hand.undo().then(backToTree))} />
      {/if}
      <IconButton icon={X} label={t('ui-close')} onclick={() => ((hand.news = undefined), backToTree())} />
    </div>
  {/if}
</div>
{#if hand.conflict}
  <Question
    title={t('ui-conflict-title')}
    yes={t('ui-conflict-yes')}
    danger
    onyes={() => attempt(hand.undo(true))}
    onclose={() => (hand.conflict = undefined)}
  >
    <p class="verbatim">{hand.conflict.question}</p>
  </Question>
{/if}

<style>
  .news {
    display: flex;
    align-items: center;
    margin: 4px 0 6px;
    padding: 3px 2px 3px 9px;
    border-radius: var(--radius);
    background: var(--chosen);
    line-height: 1.35;
  }
</style>
