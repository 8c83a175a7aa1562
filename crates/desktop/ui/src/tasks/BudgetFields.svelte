<!-- @component The three limits of one budget. An empty field has none, or the usual one. -->
<script lang="ts">
  import { formatNumber, t } from '../lib/words.svelte';
  import type { Budget } from '../protocol';

  type Limit = keyof Budget;

  const LIMITS: Limit[] = ['cost', 'tokens', 'steps'];
  // A field for numbers would drop the comma of "0,50" on some systems. "1,000" dollars could mean either.
  const AMOUNT = String.raw`0[.,]\d+|\d{1,9}([.,]\d{1,2})?`;
  const COUNT = String.raw`\d{1,12}|\d{1,3}([., ]\d{3}){1,3}`;

  let { label, usual, budget = $bindable() }: { label: string; usual?: Budget; budget: Budget } = $props();

  function shown(of: Budget | undefined, limit: Limit): string {
    const value = of?.[limit];
    return value === undefined
      ? ''
      : formatNumber(value, { useGrouping: limit !== 'cost', maximumFractionDigits: 6 });
  }

  function take(limit: Limit, { value, validity }: HTMLInputElement) {
    const digits = limit === 'cost' ? value.replace(',', '.') : value.replace(/\D/g, '');
    if (validity.valid) budget = { ...budget, [limit]: value === '' ? undefined : Number(digits) };
  }
</script>

<fieldset>
  <legend><strong>{label}</strong></legend>
  <div>
    {#each LIMITS as limit (limit)}
      <label class="field">
        <span class="caption">{t(`ui-budget-limit-${limit}`)}</span>
        <input
          class="input"
          name={limit}
          inputmode="decimal"
          autocomplete="off"
          pattern={limit === 'cost' ? AMOUNT : COUNT}
          placeholder={shown(usual, limit) || t('budget-unlimited')}
          value={shown(budget, limit)}
          onchange={({ currentTarget }) => take(limit, currentTarget)}
        />
      </label>
    {/each}
  </div>
</fieldset>

<style>
  legend {
    margin-bottom: 4px;
    padding: 0;
    font-size: 13.5px;
  }

  strong {
    font-weight: 550;
  }

  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
    gap: 8px;
  }
</style>
