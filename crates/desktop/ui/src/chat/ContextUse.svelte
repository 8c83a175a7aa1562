<!-- @component How full the model's context is, and what the chat has used. -->
<script lang="ts">
  import { Gauge } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import Menu from '../controls/Menu.svelte';
  import { formatNumber, t } from '../lib/words.svelte';
  import type { Usage } from '../protocol';

  const { usage }: { usage: Usage } = $props();
  const share = $derived(usage.window ? Math.min(1, usage.context / usage.window) : undefined);
</script>

{#if usage.context > 0}
  <Menu label={t('ui-usage')} width={300}>
    {#snippet face()}
      {#if share === undefined}
        <Icon icon={Gauge} size={15} />
        <span class="figure clip">{t('ui-tokens', { count: usage.context })}</span>
      {:else}
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <circle cx="8" cy="8" r="6" />
          <circle class="used" cx="8" cy="8" r="6" pathLength="1" stroke-dasharray="{share} 1" />
        </svg>
        <span class="figure">{formatNumber(share, { style: 'percent' })}</span>
      {/if}
    {/snippet}
    <div class="details stack">
      <dl>
        <dt>{t('ui-usage-context')}</dt>
        <dd>
          {usage.window
            ? t('ui-tokens-of', { count: usage.context, most: usage.window })
            : t('ui-tokens', { count: usage.context })}
        </dd>
        <dt>{t('ui-usage-sent')}</dt>
        <dd>{t('ui-tokens', { count: usage.input })}</dd>
        <dt>{t('ui-usage-received')}</dt>
        <dd>{t('ui-tokens', { count: usage.output })}</dd>
        {#if usage.cost !== null}
          <dt>{t('ui-usage-cost')}</dt>
          <dd>
            {formatNumber(usage.cost, { style: 'currency', currency: 'USD', maximumFractionDigits: 4 })}
          </dd>
        {/if}
      </dl>
      <p class="small muted">{t('ui-usage-means')}</p>
    </div>
  </Menu>
{/if}

<style>
  svg {
    flex: none;
    width: 16px;
    fill: none;
    stroke: var(--line-strong);
    stroke-width: 2.2;
    transform: rotate(-90deg);
  }

  @container controls (width < 480px) {
    .figure {
      display: none;
    }
  }

  .used {
    stroke: var(--accent);
  }

  .details {
    padding: 8px 10px;
  }

  dl {
    display: grid;
    grid-template-columns: auto auto;
    gap: 4px 12px;
    font-size: 13px;
  }

  dd {
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
</style>
