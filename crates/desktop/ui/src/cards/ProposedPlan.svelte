<!-- @component The model's plan, to carry out as it is or edited, or to decline with a reason. -->
<script lang="ts">
  import { MessageSquareText } from 'lucide';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import { ask } from '../lib/ask';
  import { focusComposer } from '../lib/focus';
  import { focused } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { Action, submitted } from '../lib/work.svelte';
  import type { Card } from '../protocol';
  import Markdown from '../text/Markdown.svelte';
  import { deny, reasons } from './reasons';

  const { card, text }: { card: Card; text: string } = $props();
  const action = new Action();
  const reason = $derived(reasons.get(card.card));
  let edited = $state<string>();

  function answer(accepts: boolean) {
    void action.run(async () => {
      if (accepts) await ask('answer', { card: card.card, choice: 'once', note: edited });
      else await deny(card.card);
      focusComposer();
    });
  }

  /** Escape would decline the plan, and the edits would be lost with it. */
  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Escape') event.preventDefault();
  }
</script>

<div class="plan">
  {#if edited === undefined}
    <Markdown {text} />
  {:else}
    <textarea
      class="input"
      aria-label={card.title}
      rows={Math.min(18, edited.split('\n').length + 3)}
      bind:value={edited}
      {onkeydown}
      {@attach focused}
    ></textarea>
  {/if}
</div>
<footer class="stack">
  {#if reason !== undefined}
    <form class="row" onsubmit={submitted(() => answer(false))}>
      <input
        class="input grow"
        aria-label={t('plan-explain')}
        placeholder={t('plan-explain')}
        bind:value={() => reason, (typed) => reasons.set(card.card, typed)}
        {@attach focused}
      />
    </form>
  {/if}
  <Note text={action.problem} />
  <div class="row wrap">
    <button class="button" data-choice="deny" disabled={action.busy} onclick={() => answer(false)}>
      {t('plan-decline')}
    </button>
    {#if reason === undefined}
      <IconButton
        icon={MessageSquareText}
        label={t('plan-explain')}
        onclick={() => reasons.set(card.card, '')}
      />
    {/if}
    <span class="grow"></span>
    {#if edited === undefined}
      <button class="button" onclick={() => (edited = text)}>{t('ui-plan-edit')}</button>
    {/if}
    <button
      class="button"
      data-choice="once"
      disabled={action.busy || edited?.trim() === ''}
      onclick={() => answer(true)}>{t('plan-accept')}</button
    >
  </div>
</footer>

<style>
  .plan {
    --prose: 14px;
    padding: 0 16px 14px;
  }

  textarea {
    width: 100%;
  }

  footer {
    gap: 10px;
    padding: 12px 16px 14px;
    border-top: 1px solid var(--line);
  }
</style>
