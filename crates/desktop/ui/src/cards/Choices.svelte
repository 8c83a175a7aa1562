<!-- @component A card's answers. None has the focus, and none looks more inviting than the others. -->
<script lang="ts">
  import { MessageSquareText } from 'lucide';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import { ask } from '../lib/ask';
  import { focusComposer } from '../lib/focus';
  import { focused } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { Action, submitted } from '../lib/work.svelte';
  import type { Card, Choice } from '../protocol';
  import { deny, reasons } from './reasons';

  /** From the widest to the narrowest, so that "Allow once" is always in the same place. */
  const ALLOWING: Choice[] = ['always', 'chat', 'once'];

  const { card }: { card: Card } = $props();
  const id = $props.id();
  const action = new Action();
  const lasts = $derived(card.choices.includes('chat') || card.choices.includes('always'));
  let scope = $state(0);
  const note = $derived(reasons.get(card.card));

  function answer(choice: Choice) {
    void action.run(async () => {
      if (choice === 'deny') await deny(card.card);
      else await ask('answer', { card: card.card, choice, scope: choice === 'once' ? undefined : scope });
      // The focus would be lost with the card.
      focusComposer();
    });
  }
</script>

<footer class="stack">
  {#if lasts && card.scopes.length === 1}
    <p class="scopes"><span class="muted">{t('ui-card-scope')}</span>{card.scopes[0]}</p>
  {:else if lasts && card.scopes.length > 1}
    <div class="scopes" role="radiogroup" aria-labelledby={id}>
      <span {id} class="muted">{t('ui-card-scope')}</span>
      <div class="row wrap">
        {#each card.scopes as words, index (index)}
          <label><input type="radio" name={id} value={index} bind:group={scope} />{words}</label>{/each}
      </div>
    </div>
  {/if}
  {#if note !== undefined}
    <form class="row" onsubmit={submitted(() => answer('deny'))}>
      <input
        class="input grow"
        aria-label={t('ui-card-note')}
        placeholder={t('ui-card-note-hint')}
        bind:value={() => note, (text) => reasons.set(card.card, text)}
        {@attach focused}
      />
    </form>
  {/if}
  {#if card.notice === null}<Note text={action.problem} />{/if}
  <div class="answers row wrap">
    <div class="denying row">
      <button class="button" data-choice="deny" disabled={action.busy} onclick={() => answer('deny')}>
        {t('choice-deny')}<kbd aria-hidden="true">{t('ui-escape-key')}</kbd>
      </button>
      {#if note === undefined && card.call !== null}
        <IconButton
          icon={MessageSquareText}
          label={t('ui-card-note')}
          onclick={() => reasons.set(card.card, '')}
        />
      {/if}
    </div>
    {#each ALLOWING.filter((choice) => card.choices.includes(choice)) as choice (choice)}
      <button class="button" data-choice={choice} disabled={action.busy} onclick={() => answer(choice)}>
        {t(`choice-${choice}`)}
      </button>
    {/each}
  </div>
</footer>

<style>
  footer {
    container-type: inline-size;
    gap: 10px;
    padding: 12px 16px 14px;
    border-top: 1px solid var(--line);
  }

  .scopes {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 14px;
    font-size: 13px;

    div {
      flex: 1 1 240px;
      gap: inherit;
    }
  }

  label {
    display: flex;
    gap: 6px;
    cursor: pointer;
  }

  input[type='radio'] {
    flex: none;
    width: 14px;
    height: 14px;
    margin-top: 3px;
    border: 1px solid var(--edge);
    border-radius: 50%;
    appearance: none;

    &:checked {
      border: 4px solid var(--accent);
    }
  }

  .denying {
    gap: 4px;
    margin-right: auto;
  }

  @container (width < 500px) {
    .answers {
      display: grid;
      grid-template-columns: repeat(auto-fit, minmax(min(100%, max(150px, 45%)), 1fr));
    }

    .denying {
      margin: 0;
    }

    .button {
      flex: 1;
      padding: 0 4px;
    }
  }
</style>
