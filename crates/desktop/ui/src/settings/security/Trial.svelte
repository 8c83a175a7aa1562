<!-- @component Tries a path, a command or an address against the rules, without doing anything. -->
<script lang="ts">
  import { OUTCOME_TONES } from '../../cards/classes';
  import Note from '../../controls/Note.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { Query } from '../../lib/work.svelte';
  import type { Overview } from '../../protocol';
  import Section from '../Section.svelte';

  /** The call that stands for each kind of trial. */
  const CALLS = {
    read: { tool: 'read_file', example: '.env', with: (path: string) => ({ path }) },
    write: { tool: 'write_file', example: 'notes/plan.md', with: (path: string) => ({ path, content: '' }) },
    run: { tool: 'shell', example: 'git push', with: (command: string) => ({ command }) },
    fetch: { tool: 'fetch_url', example: 'https://example.com', with: (url: string) => ({ url }) },
  };

  const { chat, overview }: { chat: string | undefined; overview: Overview } = $props();
  let kind = $state<keyof typeof CALLS>('read');
  let text = $state('');
  const call = $derived(CALLS[kind]);
  const query = new Query(
    async () =>
      text.trim()
        ? ask('explain', { tool: call.tool, arguments: JSON.stringify(call.with(text.trim())), chat })
        : undefined,
    () => overview,
  );
  const verdict = $derived(query.value);
</script>

<Section title={t('ui-trial')} means={t('ui-trial-means')}>
  <div class="padded stack">
    <div class="row">
      <select class="input" aria-label={t('ui-trial-kind')} bind:value={kind}>
        {#each Object.keys(CALLS) as one (one)}<option value={one}>{t(`ui-trial-${one}`)}</option>{/each}
      </select>
      <input
        id="trial"
        class="input grow"
        aria-label={t('ui-trial')}
        placeholder={t('ui-for-example', { example: call.example })}
        spellcheck="false"
        bind:value={text}
      />
    </div>
    <Note text={query.problem} />
    {#if verdict}
      <div class="verdict" role="status">
        <span class="badge {OUTCOME_TONES[verdict.outcome]}">{t(`outcome-${verdict.outcome}`)}</span>
        <div>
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
