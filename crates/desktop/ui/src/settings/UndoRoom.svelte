<!-- @component How much room undo takes for the open folder, and a way to free it. -->
<script lang="ts">
  import Loaded from '../controls/Loaded.svelte';
  import Question from '../controls/Question.svelte';
  import { ask } from '../lib/ask';
  import { catchFocus } from '../lib/focus';
  import { formatSize, formatTime, language, t } from '../lib/words.svelte';
  import { attempt, Query } from '../lib/work.svelte';
  import type { ChangeSet } from '../protocol';
  import { session } from '../state/session.svelte';
  import Section from './Section.svelte';
  import Setting from './Setting.svelte';

  /** In bytes. A turn that takes less is not listed. */
  const LARGE = 1e6;

  const query = new Query(() => ask('list_changes', {}), language);
  /** Files that were set aside exist nowhere else, so they are only discarded one turn at a time. */
  const ordinary = $derived(query.value?.filter(({ set_aside }) => !set_aside) ?? []);
  /** What the question on show is about. */
  let discarding = $state.raw<{ turns: ChangeSet[]; means: string }>();

  function askAbout(changes: ChangeSet) {
    discarding = { turns: [changes], means: t('ui-undo-room-discard-means', { summary: changes.summary }) };
  }

  async function discard(turns: ChangeSet[]) {
    try {
      for (const { turn } of turns) {
        await ask('discard_set_aside', { turn });
        for (const chat of session.chats.values()) chat.dropChanges(turn);
      }
    } finally {
      await query.refresh();
      catchFocus(() => document.querySelector('.settings h1'));
    }
  }
</script>

<Section title={t('ui-undo-room')} means={t('ui-undo-room-means')}>
  <Loaded {query}>
    {#snippet children(turns)}
      <Setting title={t('ui-undo-room-taken')}>
        {formatSize(turns.reduce((sum, { kept }) => sum + kept, 0))}
        {#if ordinary.some(({ kept }) => kept > 0)}
          <button
            class="button danger"
            onclick={() => (discarding = { turns: ordinary, means: t('ui-undo-room-discard-all-means') })}
            >{t('ui-undo-room-discard-all')}</button
          >
        {/if}
      </Setting>
      {#each turns.filter(({ kept }) => kept >= LARGE) as changes (changes.turn)}
        <Setting
          title={changes.summary}
          means="{formatTime(new Date(changes.time * 1000).toISOString())} · {changes.files[0]?.path ?? ''}"
        >
          {formatSize(changes.kept)}
          <button class="button danger" onclick={() => askAbout(changes)}>{t('ui-discard')}</button>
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
    onyes={() => discarding && attempt(discard(discarding.turns))}
    onclose={() => (discarding = undefined)}
  >
    <p class="muted">{discarding.means}</p>
  </Question>
{/if}
