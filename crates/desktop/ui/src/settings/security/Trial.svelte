<!-- @component Tries a path, a command or an address against the rules, without doing anything. -->
<script lang="ts">
  import { OUTCOME_TONES } from '../../cards/classes';
  import Note from '../../controls/Note.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { Query } from '../../lib/work.svelte';
  import type { Act, Overview } from '../../protocol';
  import Section from '../Section.svelte';

  const EXAMPLES: Record<Act, string> = {
    read: '.env',
    write: 'notes/plan.md',
    run: 'git push',
    fetch: 'https://example.com',
  };

  const { chat, overview }: { chat: string | undefined; overview: Overview } = $props();
  let kind = $state<Act>('read');
  let text = $state('');
  const query = new Query(
    async () => (text.trim() ? ask('try_rules', { act: kind, subject: text.trim(), chat }) : undefined),
    () => overview,
  );
  const verdict = $derived(query.value);
</script>

<Section title={t('ui-trial')} means={t('ui-trial-means')}>
  <div class="padded stack">
    <div class="row">
      <select class="input" aria-label={t('ui-trial-kind')} bind:value={kind}>
        {#each Object.keys(EXAMPLES) as one (one)}<option value={one}>{t(`ui-trial-${one}`)}</option>{/each}
      </select>
      <input
        id="trial"
        class="input grow"
        aria-label={t('ui-trial')}
        placeholder={t('ui-for-example', { example: EXAMPLES[kind] })}
        spellcheck="false"
        bind:value={text}
      />
    </div>
    <Note text={query.problem} />
    {#if verdict}
      <div class="verdict" role="status">
        <span class="badge {OUTCOME_TONES[verdict.outcome]}">{t(`outcome-${verdict.outcome}`)}</span>
        <div>
          <p><strong>{verdict.title}</strong></p>
          {#each verdict.reasons as reason, index (index)}<p>{reason.text}</p>{/each}
        </div>
      </div>
    {/if}
  </div>
</Section>

<style>
  .verdict {
    display: flex;
    gap: 10px;
    align-items: baseline;
    font-size: 13.5px;
    overflow-wrap: anywhere;
  }
</style>
