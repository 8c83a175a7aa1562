<!-- @component The inbox: what waits, what is at work and what has finished, in all folders. -->
<script lang="ts">
  import { Inbox } from 'lucide';
  import { ClickGuard } from '../cards/guard.svelte';
  import Empty from '../controls/Empty.svelte';
  import Note from '../controls/Note.svelte';
  import { catchFocus } from '../lib/focus';
  import { t } from '../lib/words.svelte';
  import type { RunInfo } from '../protocol';
  import Section from '../settings/Section.svelte';
  import { inbox } from '../state/inbox.svelte';
  import Run from './Run.svelte';

  const GROUPS = ['waiting', 'working', 'finished'] as const;

  /** What the latest undo has restored. */
  let report = $state<string>();
  let list = $state<HTMLElement>();
  const runs = $derived(inbox.runs ?? []);
  const groups = $derived(
    GROUPS.map((group) => ({ group, members: runs.filter((run) => groupOf(run) === group) })),
  );
  // When a run moves or leaves, another's buttons come under the pointer.
  const order = $derived(runs.map((run) => [run.chat, run.end, ...run.cards.map(({ card }) => card)]).join());
  const guard = new ClickGuard(() => order);

  $effect(() => {
    if (!guard.ready) catchFocus(() => list);
  });

  function groupOf({ cards, end }: RunInfo) {
    if (cards.length > 0) return 'waiting';
    return end === null ? 'working' : 'finished';
  }
</script>

<p class="lead">{t('ui-inbox-lead')}</p>
{#if report}<div class="report"><Note level="good" text={report} /></div>{/if}
<div
  class="runs"
  role="presentation"
  tabindex="-1"
  data-ready={guard.ready}
  bind:this={list}
  onpointerdowncapture={guard.press}
  onclickcapture={guard.click}
>
  {#each groups as { group, members } (group)}
    {#if members.length > 0}
      <Section title={t(`ui-inbox-group-${group}`)}>
        {#each members as run (run.chat)}
          <Run {run} onundone={(text: string) => (report = text)} />
        {/each}
      </Section>
    {/if}
  {/each}
  {#if inbox.runs?.length === 0}
    <Section><Empty icon={Inbox} text={t('inbox-empty')} /></Section>
  {/if}
</div>

<style>
  .report {
    margin-top: 16px;
  }

  .runs {
    outline: none;

    :global(.button) {
      transition: opacity 0.2s;
    }

    /* Escape leaves the inbox, and denies nothing. */
    :global([data-choice] kbd) {
      display: none;
    }
  }

  [data-ready='false'] :global(.button) {
    cursor: default;
    opacity: 0.5;
  }
</style>
