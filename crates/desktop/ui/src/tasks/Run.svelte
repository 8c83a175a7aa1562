<!-- @component One run in the inbox: its cards, or what it has said and changed. -->
<script lang="ts">
  import Card from '../cards/Card.svelte';
  import Note from '../controls/Note.svelte';
  import Spinner from '../controls/Spinner.svelte';
  import { ask } from '../lib/ask';
  import { nameOf } from '../lib/paths';
  import { formatTime, t } from '../lib/words.svelte';
  import { Action } from '../lib/work.svelte';
  import type { RunInfo } from '../protocol';
  import { session } from '../state/session.svelte';
  import Markdown from '../text/Markdown.svelte';

  const { run, onundone }: { run: RunInfo; onundone: (report: string) => void } = $props();
  const id = $props.id();
  const action = new Action();
  const chat = $derived(run.chat);
  const waits = $derived(run.cards.length > 0);
  const standing = $derived(run.changes.filter(({ undone }) => !undone).toReversed());
  const hasChanges = $derived(standing.length > 0);

  async function undo() {
    onundone((await ask('undo_run', { chat })).join(' '));
    await session.catchUp();
  }
</script>

<article class="stack padded" data-run={chat} aria-labelledby={id}>
  <header>
    <h3 {id}>{run.title}</h3>
    <p class="small muted"><span title={run.folder}>{nameOf(run.folder)}</span> · {formatTime(run.time)}</p>
  </header>
  {#if run.end === null}
    <p class="row muted"><Spinner />{run.summary}</p>
  {:else if !waits && run.end !== 'done'}
    <Note level={run.end === 'failed' ? 'error' : 'warning'} text={run.summary} />
  {/if}
  {#if run.end !== null && run.answer}<Markdown text={run.answer} />{/if}
  {#each standing as changes (changes.turn)}
    <details>
      <summary>{changes.summary}</summary>
      <ul class="bare small">
        {#each changes.files as file (file.path)}
          <li class="verbatim">
            <span class="muted">{t(`ui-run-file-${file.kind}`)}</span>
            {file.from === null ? file.path : `${file.from} → ${file.path}`}
          </li>
        {/each}
        {#if changes.count > changes.files.length}
          <li class="muted">{t('ui-run-more-files', { count: changes.count - changes.files.length })}</li>
        {/if}
      </ul>
    </details>
  {/each}
  {#each run.cards as card (card.card)}<Card {card} />{/each}
  <Note text={action.problem} />
  <div class="row wrap">
    {#if run.end === null}
      <button class="button" onclick={() => action.run(() => ask('stop_run', { chat }))}
        >{t('ui-run-stop')}</button
      >
    {:else}
      <button
        class={['button', { quiet: waits }]}
        disabled={action.busy}
        onclick={() => action.run(() => ask('dismiss_run', { chat }))}
      >
        {waits ? t('ui-run-end') : t(hasChanges ? 'ui-run-keep' : 'ui-run-dismiss')}
      </button>
      {#if hasChanges && !waits}
        <button class="button" disabled={action.busy} onclick={() => action.run(undo)}
          >{t('ui-run-undo')}</button
        >
      {/if}
    {/if}
    <button
      class="button quiet"
      disabled={action.busy}
      onclick={() => action.run(() => session.openRun(chat))}
    >
      {t('ui-run-open')}
    </button>
  </div>
</article>

<style>
  article {
    gap: 10px;
  }

  h3 {
    overflow-wrap: anywhere;
  }

  summary {
    width: fit-content;
    border-radius: 3px;
    font-size: 13.5px;
    font-weight: 500;
  }

  ul {
    margin: 4px 0 0 16px;
  }

  .quiet:first-child {
    margin-left: -8px;
  }
</style>
