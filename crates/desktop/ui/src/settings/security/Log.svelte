<!-- @component The latest decisions in the open folder, each with the rule behind it. -->
<script lang="ts">
  import { OUTCOME_TONES } from '../../cards/classes';
  import Loaded from '../../controls/Loaded.svelte';
  import { ask } from '../../lib/ask';
  import { formatTime, t } from '../../lib/words.svelte';
  import { Query } from '../../lib/work.svelte';
  import { session } from '../../state/session.svelte';
  import Section from '../Section.svelte';

  const FIRST = 6;
  const FURTHER = 50;

  let limit = $state(FIRST);
  const query = new Query(
    () => ask('show_log', { limit }),
    () => [session.decisions, session.returns],
  );
</script>

<Section title={t('ui-log')} means={t('ui-log-means')}>
  <Loaded {query}>
    {#snippet children(decisions)}
      {#each decisions.toReversed() as { time, title, verdict, why, rule, answer }, index (index)}
        <div class="decision row">
          <div class="grow">
            <p class="clip" {title}>{title}</p>
            <p class="small muted">
              <time datetime={time}>{formatTime(time)}</time> · {why} · {t('ui-log-rule', { rule })}
            </p>
          </div>
          {#if answer}
            <span class="badge {answer === 'deny' ? 'danger' : 'ask'}">{t(`ui-answered-${answer}`)}</span>
          {:else}
            <span class="badge {OUTCOME_TONES[verdict]}">{t(`ui-log-${verdict}`)}</span>
          {/if}
        </div>
      {:else}
        <p class="padded small muted">{t('ui-no-decisions')}</p>
      {/each}
      {#if decisions.length >= limit}
        <button class="more small" onclick={() => (limit += FURTHER)}>{t('ui-show-more')}</button>
      {/if}
    {/snippet}
  </Loaded>
</Section>

<style>
  .decision {
    padding: 8px 14px;
    font-size: 13.5px;
    overflow-wrap: anywhere;
  }
</style>
