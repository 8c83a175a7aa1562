<!-- @component The cards that wait in a chat. Escape denies the one with the focus, or else the first, unless it has another use. -->
<script lang="ts">
  import { ask } from '../lib/ask';
  import { catchFocus } from '../lib/focus';
  import { isSpareEscape } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Card as CardData } from '../protocol';
  import { layout } from '../state/layout.svelte';
  import Card from './Card.svelte';
  import { ClickGuard } from './guard.svelte';
  import { deny, reasonOn } from './reasons';

  const { cards }: { cards: CardData[] } = $props();
  // When one card folds, the next moves under the pointer, so every change counts as an appearance.
  const guard = new ClickGuard(() => [cards, layout.chatCovered, layout.preview]);
  const hasReason = $derived(cards.some(({ card }) => reasonOn(card)));

  /** A card with a typed reason is denied either way. */
  async function answerAll(allows: boolean) {
    for (const { card } of cards) {
      if (allows && !reasonOn(card)) await ask('answer', { card, choice: 'once' });
      else await deny(card);
    }
    catchFocus();
  }

  function isAllowedAtAStroke({ choices, reasons }: CardData): boolean {
    return choices.includes('once') && reasons.every(({ cause }) => cause !== 'question');
  }

  function denyOnEscape(event: KeyboardEvent) {
    if (layout.chatCovered || !isSpareEscape(event) || !(event.target instanceof Element)) return;
    const focused = event.target.closest<HTMLElement>('[data-card]')?.dataset.card;
    // In the sidebar, or while a preview is open, Escape is meant for those.
    const isForChat = layout.preview === undefined && event.target.matches('body, main *');
    const card = focused ?? (isForChat ? cards[0]?.card : undefined);
    if (card === undefined) return;
    event.preventDefault();
    if (guard.ready) attempt(deny(card).then(() => catchFocus()));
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
  {#if cards.length > 1}<p class="small muted">{t('ui-cards-waiting', { count: cards.length })}</p>{/if}
  {#each cards as card (card.card)}
    <Card {card} />
  {/each}
  {#if cards.length > 1}
    <div class="row wrap">
      <p class="grow muted">{t('ui-cards-waiting', { count: cards.length })}</p>
      <button class="button" onclick={() => attempt(answerAll(false))}>{t('ui-cards-deny')}</button>
      {#if cards.every(isAllowedAtAStroke) && !cards.every(({ card }) => reasonOn(card))}
        <button class="button" onclick={() => attempt(answerAll(true))}
          >{hasReason ? t('ui-cards-allow-others') : t('ui-cards-allow')}</button
        >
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
