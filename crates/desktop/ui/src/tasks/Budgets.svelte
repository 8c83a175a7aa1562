<!-- @component The budgets for a month, a chat and a task, and how much of this month's is used. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Form from '../controls/Form.svelte';
  import Note from '../controls/Note.svelte';
  import { ask } from '../lib/ask';
  import { formatNumber, t } from '../lib/words.svelte';
  import type { Budgets, Spent } from '../protocol';
  import Section from '../settings/Section.svelte';
  import { costOf } from './amounts';
  import BudgetFields from './BudgetFields.svelte';

  const PERIODS = ['month', 'chat', 'task'] as const;

  const { budgets, month, onsaved }: { budgets: Budgets; month: Spent; onsaved: () => Promise<void> } =
    $props();
  let typed = $state(untrack(() => structuredClone(budgets)));
  let isSaved = $state(false);
  /** How near the month is to the first of its limits. */
  const share = $derived.by(() => {
    const shares = (['cost', 'tokens', 'steps'] as const).flatMap((limit) => {
      const most = budgets.month[limit];
      return most === undefined ? [] : month[limit] >= most ? 1 : month[limit] / most;
    });
    return shares.length > 0 ? Math.max(...shares) : undefined;
  });

  async function save() {
    await ask('set_budgets', { budgets: typed });
    await onsaved();
    typed = structuredClone(budgets);
    isSaved = true;
  }
</script>

<Section title={t('ui-budgets')} means={t('ui-budgets-means')}>
  <div class="month stack padded">
    <div class="row wrap">
      <strong class="grow">{t('usage-this-month')}</strong>
      {#if !month.unpriced || month.cost > 0}<span>{costOf(month)} ·</span>{/if}
      <span>{t('ui-tokens', { count: month.tokens })}</span>
    </div>
    {#if share !== undefined}
      <div class="row">
        <div class={['track grow', { full: share >= 0.9 }]}><div style:width="{100 * share}%"></div></div>
        <span class="small muted"
          >{t('ui-budget-share', { share: formatNumber(share, { style: 'percent' }) })}</span
        >
      </div>
    {/if}
    {#if month.unpriced && budgets.month.cost !== undefined}<Note
        level="warning"
        text={t('ui-budget-no-price')}
      />{/if}
  </div>
  <div class="padded" oninput={() => (isSaved = false)}>
    <Form submit={t('ui-budgets-save')} run={save}>
      {#each PERIODS as period (period)}
        <div data-budget={period}>
          <BudgetFields label={t(`budget-${period}`)} bind:budget={typed[period]} />
        </div>
      {/each}
      <Note level="good" text={isSaved ? t('ui-budgets-saved') : null} />
    </Form>
  </div>
</Section>

<style>
  .month {
    gap: 8px;
  }

  strong {
    font-weight: 550;
  }

  .track {
    overflow: hidden;
    border-radius: 4px;
    background: var(--chosen);

    div {
      height: 8px;
      background: var(--accent);
    }

    &.full div {
      background: var(--ask);
    }
  }
</style>
