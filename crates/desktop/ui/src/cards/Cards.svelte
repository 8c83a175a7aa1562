<!-- @component The cards that wait in a chat. Escape denies the one with the focus, or else the first. -->
<script lang="ts">
  import { ask } from '../lib/ask';
  import { isSpareEscape } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Card as CardData, Choice } from '../protocol';
  import { layout } from '../state/layout.svelte';
  import Card from './Card.svelte';
  import { ClickGuard } from './guard.svelte';

  const { cards }: { cards: CardData[] } = $props();
  // When one card folds, the next moves under the pointer, so every change counts as an appearance.
  const guard = new ClickGuard(() => [cards, layout.chatCovered]);

  async function answerAll(choice: Choice) {
    for (const { card } of cards) await ask('answer', { card, choice });
  }

  function denyOnEscape(event: KeyboardEvent) {
    if (layout.chatCovered || !isSpareEscape(event)) return;
    const card = document.activeElement?.closest<HTMLElement>('[data-card]')?.dataset.card ?? cards[0]?.card;
    if (card === undefined) return;
    event.preventDefault();
    attempt(ask('answer', { card, choice: 'deny' }));
  }
</script>

<svelte:document onkeydown={denyOnEscape} />

<div
  class="cards stack"
  role="presentation"
  data-ready={guard.ready}
  onpointerdowncapture={guard.press}
  onclickcapture={guard.click}
>
  {#each cards as card (card.card)}
    <Card {card} />
  {/each}
  {#if cards.length > 1}
    <div class="row wrap">
      <p class="grow muted">{t('ui-cards-waiting', { count: cards.length })}</p>
      <button class="button" onclick={() => attempt(answerAll('deny'))}>{t('ui-cards-deny')}</button>
      {#if cards.every(({ choices }) => choices.includes('once'))}
        <button class="button" onclick={() => attempt(answerAll('once'))}>{t('ui-cards-allow')}</button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .cards :global(.button) {
    transition: opacity 0.2s;
  }

  [data-ready='false'] :global(.button) {
    cursor: default;
    opacity: 0.5;
  }
</style>
