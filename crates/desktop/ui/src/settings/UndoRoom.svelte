<!-- @component How much room undo takes for the open folder, and a way to free that of the large turns. -->
<script lang="ts">
  import Loaded from '../controls/Loaded.svelte';
  import Question from '../controls/Question.svelte';
  import { ask } from '../lib/ask';
  import { catchFocus } from '../lib/focus';
  import { formatNumber, formatTime, language, t } from '../lib/words.svelte';
  import { attempt, Query } from '../lib/work.svelte';
  import type { ChangeSet } from '../protocol';
  import { session } from '../state/session.svelte';
  import Section from './Section.svelte';
  import Setting from './Setting.svelte';

  const MEGABYTE = 1e6;

  const query = new Query(() => ask('list_changes', {}), language);
  let discarding = $state<ChangeSet>();

  const size = (bytes: number) =>
    formatNumber(bytes / MEGABYTE, { style: 'unit', unit: 'megabyte', maximumFractionDigits: 1 });

  async function discard({ turn }: ChangeSet) {
    await ask('discard_set_aside', { turn });
    for (const chat of session.chats.values()) chat.dropChanges(turn);
    await query.refresh();
    catchFocus(() => document.querySelector('.settings h1'));
  }
</script>

<Section title={t('ui-undo-room')} means={t('ui-undo-room-means')}>
  <Loaded {query}>
    {#snippet children(turns)}
      <Setting title={t('ui-undo-room-taken')}>{size(turns.reduce((sum, { kept }) => sum + kept, 0))}</Setting
      >
      {#each turns.filter(({ kept }) => kept >= MEGABYTE) as changes (changes.turn)}
        <Setting
          title={changes.summary}
          means="{formatTime(new Date(changes.time * 1000).toISOString())} · {changes.files[0]?.path ?? ''}"
        >
          {size(changes.kept)}
          <button class="button danger" onclick={() => (discarding = changes)}>{t('ui-discard')}</button>
        </Setting>
      {/each}
    {/snippet}
  </Loaded>
</Section>
{#if discarding}
  <Question
    title={t('ui-undo-room-discard')}
    yes={t('ui-discard')}
    danger
    onyes={() => discarding && attempt(discard(discarding))}
    onclose={() => (discarding = undefined)}
  >
    <p class="muted">{t('ui-undo-room-discard-means', { summary: discarding.summary })}</p>
  </Question>
{/if}
