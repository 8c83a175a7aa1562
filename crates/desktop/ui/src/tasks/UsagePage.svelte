<!-- @component Cost and tokens over time, as a chart and a table, beside the budgets. -->
<script lang="ts">
  import Loaded from '../controls/Loaded.svelte';
  import Segments from '../controls/Segments.svelte';
  import { ask } from '../lib/ask';
  import { formatNumber, t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import type { Grouping, Spent } from '../protocol';
  import Section from '../settings/Section.svelte';
  import { session } from '../state/session.svelte';
  import { costOf, dateOf } from './amounts';
  import Budgets from './Budgets.svelte';
  import UsageChart from './UsageChart.svelte';

  const RANGES = [7, 30, 90, 365];
  const MEASURES = ['cost', 'tokens'] as const;
  const GROUPINGS: Grouping[] = ['model', 'folder', 'task', 'day', 'month'];

  let days = $state(30);
  let grouping = $state<Grouping>('model');
  let chosenMeasure = $state<(typeof MEASURES)[number]>();
  const query = new Query(
    async () => ({ by: grouping, ...(await ask('show_usage', { by: grouping, days })) }),
    () => session.history,
  );
  /** Without prices, a chart of the cost would be empty. */
  const measure = $derived(chosenMeasure ?? (query.value?.total.cost === 0 ? 'tokens' : 'cost'));
</script>

{#snippet figures(spent: Spent)}
  <td>{costOf(spent)}</td>
  <td>{formatNumber(spent.tokens)}</td>
  <td>{formatNumber(spent.steps)}</td>
{/snippet}

<p class="lead">{t('ui-spending-lead')}</p>
<Loaded {query}>
  {#snippet children({ by, rows, timeline, total, month, budgets })}
    <Section>
      <div class="stack padded">
        <div class="controls row wrap">
          <Segments
            label={t('ui-spending-range')}
            values={RANGES}
            value={days}
            name={(count) => t('ui-spending-days', { count })}
            onchange={(count) => (days = count)}
          />
          <Segments
            label={t('ui-spending-measure')}
            values={MEASURES}
            value={measure}
            name={(one) => t(`usage-${one}`)}
            onchange={(one) => (chosenMeasure = one)}
          />
        </div>
        <UsageChart {timeline} {measure} />
      </div>
      <div class="stack padded">
        <div class="row wrap">
          <Segments
            label={t('ui-spending-grouping')}
            values={GROUPINGS}
            value={grouping}
            name={(one) => t(`usage-by-${one}`)}
            onchange={(one) => (grouping = one)}
          />
        </div>
        {#if rows.length === 0}
          <p class="muted">{t('usage-none', { count: days })}</p>
        {:else}
          <table>
            <thead class="caption">
              <tr>
                <th scope="col">{t(`usage-by-${by}`)}</th>
                <th scope="col">{t('usage-cost')}</th>
                <th scope="col">{t('usage-tokens')}</th>
                <th scope="col">{t('usage-steps')}</th>
              </tr>
            </thead>
            <tbody>
              {#each rows as { name, spent }, index (index)}
                <tr>
                  <th scope="row">{by === 'day' || by === 'month' ? dateOf(name) : name}</th>
                  {@render figures(spent)}
                </tr>
              {/each}
            </tbody>
            <tfoot>
              <tr><th scope="row">{t('usage-total')}</th>{@render figures(total)}</tr>
            </tfoot>
          </table>
        {/if}
      </div>
    </Section>
    <Budgets {budgets} {month} onsaved={query.refresh} />
  {/snippet}
</Loaded>

<style>
  .controls {
    justify-content: space-between;
  }

  table {
    border-collapse: collapse;
    font-size: 13.5px;
    font-variant-numeric: tabular-nums;
  }

  th,
  td {
    padding: 5px 0 5px 18px;
    font-weight: inherit;
    text-align: right;
    white-space: nowrap;
  }

  th:first-child {
    width: 100%;
    padding-left: 0;
    font-variant-numeric: normal;
    overflow-wrap: anywhere;
    text-align: left;
    white-space: normal;
  }

  tbody tr,
  tfoot tr {
    border-top: 1px solid var(--line);
  }

  tfoot {
    font-weight: 600;
  }
</style>
