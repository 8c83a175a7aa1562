<!-- @component One question to the user: what would happen, why it asks, and the answers on offer. -->
<script lang="ts">
  import { CircleHelp, ListChecks } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import Note from '../controls/Note.svelte';
  import { t } from '../lib/words.svelte';
  import type { Card } from '../protocol';
  import Choices from './Choices.svelte';
  import { CLASS_ICONS } from './classes';
  import Preview from './Preview.svelte';
  import ProposedPlan from './ProposedPlan.svelte';
  import QuestionChoices from './QuestionChoices.svelte';

  const { card }: { card: Card } = $props();
  const id = $props.id();
  const gravest = $derived(card.classes.at(-1));
  /** Then the title is only the beginning of what stands whole below it. */
  const repeatsCode = $derived(card.preview.some(({ type }) => type === 'code'));
  const question = $derived(card.preview.find((part) => part.type === 'question'));
  const plan = $derived(card.preview.find((part) => part.type === 'plan'));
</script>

<section data-card={card.card} tabindex="-1" aria-labelledby={id}>
  <header>
    <span class="emblem"
      ><Icon icon={gravest ? CLASS_ICONS[gravest] : plan ? ListChecks : CircleHelp} size={18} /></span
    >
    <div class="grow">
      <div class="heading row wrap">
        <h2 {id} class={{ clip: repeatsCode, verbatim: question }}>{question?.text ?? card.title}</h2>
        {#each card.classes as name (name)}
          <span class="badge {name === 'irreversible' ? 'danger' : 'ask'}">{t(`class-${name}`)}</span>
        {/each}
      </div>
      {#if card.helper}<p class="reason">{t('helper-asks', { helper: card.helper.title })}</p>{/if}
      {#each card.reasons.filter(({ cause }) => cause !== 'question') as reason, index (index)}
        <p class="reason muted">{reason.text}</p>
      {/each}
    </div>
  </header>
  {#if question}
    <QuestionChoices {card} options={question.options} />
  {:else if plan}
    <ProposedPlan {card} text={plan.text} />
  {:else}
    {#if card.preview.length > 0 || card.provider !== null || card.notice !== null}
      <div class="body stack">
        {#each card.preview as preview, index (index)}
          <Preview {preview} />
        {/each}
        <Note level="warning" text={card.provider && t('ui-card-provider', { provider: card.provider })} />
        <Note level="info" text={card.notice} />
      </div>
    {/if}
    <Choices {card} />
  {/if}
</section>

<style>
  section {
    border: 1px solid var(--ask-line);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
    animation: arrive 0.18s;
  }

  header {
    display: flex;
    gap: 12px;
    padding: 15px 16px 13px;
  }

  .emblem {
    display: grid;
    flex: none;
    place-items: center;
    width: 36px;
    height: 36px;
    margin-top: 3px;
    border-radius: 10px;
    background: var(--ask-soft);
    color: var(--ask);
  }

  header > .grow {
    align-self: center;
  }

  .heading {
    gap: 2px 6px;
  }

  h2 {
    flex: 1 1 55%;
    font-size: 15px;
  }

  .reason {
    font-size: 13px;
  }

  .body {
    gap: 8px;
    padding: 0 16px 14px;
  }
</style>
