<!-- @component A bar for each day or month. The table below it has the same figures for screen readers. -->
<script lang="ts">
  import { formatNumber, t } from '../lib/words.svelte';
  import type { UsageRow } from '../protocol';
  import { costOf, dateOf, dollars } from './amounts';

  const { timeline, measure }: { timeline: UsageRow[]; measure: 'cost' | 'tokens' } = $props();
  /** The next round number above the highest bar. */
  const top = $derived.by(() => {
    const highest =
      Math.max(...timeline.map(({ spent }) => spent[measure])) || (measure === 'cost' ? 1 : 1000);
    const power = 10 ** Math.floor(Math.log10(highest));
    return power * ([1, 2, 4, 6, 8].find((times) => times * power >= highest) ?? 10);
  });
  const dates = $derived([timeline[0], timeline[(timeline.length - 1) >> 1], timeline.at(-1)]);

  function amount(value: number): string {
    return measure === 'cost' ? dollars(value) : formatNumber(value, { notation: 'compact' });
  }
</script>

<div class="chart small muted" role="img" aria-label={t('ui-spending-chart')}>
  <div class="scale">
    {#each [top, top / 2, 0] as value (value)}<span>{amount(value)}</span>{/each}
  </div>
  <div class="bars">
    {#each timeline as { name, spent } (name)}
      <div title="{dateOf(name)}: {costOf(spent)}, {t('ui-tokens', { count: spent.tokens })}">
        {#if spent[measure] > 0}<span style:height="{(100 * spent[measure]) / top}%"></span>{/if}
      </div>
    {/each}
  </div>
  <div class="dates">
    {#each dates as row, index (index)}<span>{row && dateOf(row.name)}</span>{/each}
  </div>
</div>

<style>
  .chart {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 6px 10px;
    margin-top: 8px;
    font-variant-numeric: tabular-nums;
  }

  .scale {
    display: flex;
    flex-direction: column;
    justify-content: space-between;
    line-height: 0;
    text-align: right;
  }

  .bars {
    display: flex;
    height: 150px;
    border-block: 1px solid var(--line);
    border-bottom-color: var(--edge);
    background: linear-gradient(var(--line), var(--line)) center / 100% 1px no-repeat;

    div {
      display: flex;
      flex: 1;
      align-items: end;
      justify-content: center;

      &:hover {
        background: var(--hover);
      }
    }

    span {
      width: 70%;
      max-width: 44px;
      min-height: 2px;
      border-radius: 3px 3px 0 0;
      background: var(--accent);
    }
  }

  .dates {
    display: flex;
    grid-column: 2;
    justify-content: space-between;
  }
</style>
