<!-- @component What has happened in a chat. Only its end is drawn, and more as the user scrolls up. -->
<script lang="ts">
  import { ArrowDown, Hand } from 'lucide';
  import { tick, untrack } from 'svelte';
  import Cards from '../cards/Cards.svelte';
  import Icon from '../controls/Icon.svelte';
  import { nextPaint } from '../lib/paint.svelte';
  import { inSight } from '../lib/sight';
  import { t } from '../lib/words.svelte';
  import type { Chat, Line } from '../state/chat.svelte';
  import Activity from './Activity.svelte';
  import { pageBefore } from './paging';
  import QuietLine from './QuietLine.svelte';
  import TranscriptLine from './TranscriptLine.svelte';

  /** While the view follows the end, no more lines than this stay drawn. */
  const MOST_LINES = 80;
  /** This close to the end still counts as the end. */
  const SLACK = 40;

  const { chat }: { chat: Chat } = $props();
  const lines = $derived(chat.ownLines);
  let scroller: HTMLElement;
  let wanted = $state(untrack(() => pageBefore(lines, lines.length)));
  /** The first line that is drawn. */
  const from = $derived(wanted < lines.length ? wanted : pageBefore(lines, lines.length));
  /** Whether the view moves along with what is added. */
  let following = $state(true);
  let lastTop = 0;
  const firstPaint = nextPaint();
  const opensAtEnd = untrack(() => !chat.sought);

  /** The line that a search has led to. */
  let found = $state.raw<Line>();
  /** Where the drawn lines end, while the view is at such a line. */
  let until = $state(Infinity);

  let cards = $state<HTMLElement>();
  /** The first waiting card that lies wholly below the view. */
  let cardBelow = $state<HTMLElement>();

  function lookForCardBelow() {
    const { bottom } = scroller.getBoundingClientRect();
    const all = [...(cards?.querySelectorAll<HTMLElement>('[data-card]') ?? [])];
    cardBelow = all.slice(1).find((card) => card.getBoundingClientRect().top > bottom - SLACK);
  }

  function showCardBelow() {
    const card = cardBelow;
    card?.scrollIntoView();
    card?.focus();
  }

  async function showSought(line: Line) {
    const index = lines.indexOf(line);
    [following, found, chat.sought] = [false, line, undefined];
    [wanted, until] = [pageBefore(lines, index), index + MOST_LINES / 2];
    await tick();
    scroller.scrollTop = (scroller.querySelector<HTMLElement>('.found')?.offsetTop ?? 0) - 2 * SLACK;
    lastTop = scroller.scrollTop;
    // In a short chat, that place is also its end.
    onscroll();
  }

  /** The end, but no further than the first waiting card: nobody should answer what has scrolled past. */
  function restingPlace(): number {
    return Math.min(scroller.scrollHeight - scroller.clientHeight, (cards?.offsetTop ?? Infinity) - 16);
  }

  export function follow() {
    [following, until] = [true, Infinity];
    scroller.scrollTop = restingPlace();
  }

  function onscroll() {
    const { scrollTop } = scroller;
    // However little the user scrolls up, the view stays there.
    if (scrollTop < lastTop && scrollTop < restingPlace() - 2) following = false;
    else if (scrollTop > restingPlace() - SLACK && until >= lines.length)
      [following, until] = [true, Infinity];
    lastTop = scrollTop;
    lookForCardBelow();
  }

  /** What the user unfolds must stay where it is. */
  function onclick({ target }: MouseEvent) {
    if (!(target instanceof Element) || !target.closest('[aria-expanded=false], [data-unfolds]')) return;
    following = false;
    setTimeout(onscroll, 200);
  }

  async function showEarlier() {
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    wanted = pageBefore(lines, from);
    await tick();
    scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }

  function keepAtEnd(content: HTMLElement) {
    const observer = new ResizeObserver(() => {
      if (following && scroller.scrollTop < restingPlace()) follow();
      lookForCardBelow();
    });
    for (const element of [content, content.parentElement]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }

  $effect(() => {
    if (chat.cards.length > 0) untrack(() => following && follow());
  });

  $effect(() => {
    const { sought } = chat;
    if (sought) untrack(() => void showSought(sought));
  });

  $effect(() => {
    const { length } = lines;
    wanted = following && length - from > MOST_LINES ? length - MOST_LINES / 2 : from;
  });
</script>

<div class="frame" role="presentation" onclickcapture={onclick}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <section bind:this={scroller} tabindex="0" aria-label={t('ui-transcript')} {onscroll}>
    <div class="lines" {@attach keepAtEnd}>
      {#if from > 0}
        {#key from}<div class="earlier" {@attach inSight(showEarlier)}></div>{/key}
      {/if}
      {#each lines.slice(from, until) as line, index (line)}
        {#if line === found}<div class="found"></div>{/if}
        <TranscriptLine
          {chat}
          {line}
          next={lines[from + index + 1]}
          endOnly={opensAtEnd && !firstPaint.done}
        />
      {/each}
      {#if until < lines.length}
        {#key until}<div {@attach inSight(() => (until += MOST_LINES / 2))}></div>{/key}
      {/if}
      {#each chat.answered as { call, title, answer } (call)}
        <QuietLine icon={Hand} {title} {answer} note={answer === 'deny' ? null : t('ui-answered-waits')} />
      {/each}
      {#if chat.cards.length > 0}<div class="cards" bind:this={cards}><Cards cards={chat.cards} /></div>{/if}
      <Activity {chat} />
    </div>
  </section>
  {#if !following}
    <button class={['button', { asks: chat.cards.length > 0 }]} onclick={follow}>
      <Icon icon={ArrowDown} size={14} />{chat.cards.length > 0 ? t('ui-to-card') : t('ui-to-end')}
    </button>
  {:else if cardBelow}
    <button class="button asks" onclick={showCardBelow}
      ><Icon icon={ArrowDown} size={14} />{t('ui-card-below')}</button
    >
  {/if}
</div>

<style>
  .frame {
    position: relative;
    flex: 1;
    min-height: 0;

    /* What scrolls fades out at both ends. */
    &::before,
    &::after {
      content: '';
      position: absolute;
      z-index: 1;
      height: 12px;
      pointer-events: none;
    }

    &::before {
      inset: 0 12px auto;
      background: linear-gradient(var(--ground), transparent);
    }

    &::after {
      inset: auto 12px 0;
      background: linear-gradient(transparent, var(--ground));
    }
  }

  section {
    position: relative;
    height: 100%;
    overflow: hidden auto;
    /* A streaming answer need not lay out what is around it. */
    contain: strict;
    outline-offset: -2px;
  }

  .lines {
    max-width: calc(var(--column) + 48px);
    margin: 0 auto;
    padding: 4px 24px 24px;
  }

  /* It reaches into the first lines, so that more are there before the top is. */
  .earlier {
    position: absolute;
    top: 0;
    width: 1px;
    height: 200px;
  }

  .found + :global(*) {
    border-radius: var(--radius);
    background: var(--accent-soft);
    box-shadow: 0 0 0 4px var(--accent-soft);
  }

  .cards {
    margin-top: 12px;
  }

  .button {
    position: absolute;
    z-index: 2;
    bottom: 10px;
    left: 50%;
    border-radius: 16px;
    box-shadow: var(--shadow);
    translate: -50%;
    animation: arrive 0.15s 0.25s backwards;
  }

  .asks {
    border-color: var(--ask-line);
    background-color: var(--ask-soft);
    color: var(--ask);
  }
</style>
