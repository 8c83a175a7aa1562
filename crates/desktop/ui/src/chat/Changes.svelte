<!-- @component The files that a turn changed, with a way to take back all of them or one. -->
<script lang="ts">
  import { FileDiff, Redo2, Undo2 } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import Note from '../controls/Note.svelte';
  import Question from '../controls/Question.svelte';
  import Scroller from '../controls/Scroller.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Action, Query } from '../lib/work.svelte';
  import type { ChangeSet, Restored, Undo } from '../protocol';
  import type { Chat } from '../state/chat.svelte';
  import ChangedFile from './ChangedFile.svelte';

  const FIRST_FILES = 6;
  const FURTHER_FILES = 500;

  const { chat, changes }: { chat: Chat; changes: ChangeSet } = $props();
  const action = new Action();
  const { turn, count, undone } = $derived(changes);
  const isSetAside = $derived(changes.set_aside && changes.files.some((file) => file.undone));
  const standing = $derived.by(() => {
    if (!changes.set_aside) return undone ? 'undone' : 'changed';
    if (undone) return 'set-aside';
    return isSetAside ? 'changed' : 'brought-back';
  });
  let limit = $state<number>();
  /** The list in an event is cut, so the rest is asked for when somebody wants it, and after each undo. */
  const whole = new Query(async () =>
    limit !== undefined && limit > changes.files.length && changes.files.length < count
      ? ask('list_changed_files', { turn })
      : undefined,
  );
  const files = $derived(
    (whole.value ?? changes).files.slice(0, limit ?? Math.min(FIRST_FILES, count - changes.ignored)),
  );
  let outcome = $state<{ notes: string[]; complete: boolean }>();
  let conflict = $state<Extract<Restored, { type: 'conflict' }> & { settle: (how: Partial<Undo>) => void }>();
  const hasLater = $derived(Boolean(conflict?.later.length));
  let discarding = $state(false);

  function restore(way: 'undo' | 'redo', how: Partial<Undo> = {}) {
    void action.run(async () => {
      const restored = await ask(way, { turn, overwrite: false, unnumbered: true, ...how });
      if (restored.type === 'conflict') {
        conflict = { ...restored, settle: (settled) => restore(way, { ...how, ...settled }) };
      } else {
        outcome = restored;
        chat.showChanges(restored.changes);
      }
    });
  }

  async function discard() {
    await ask('discard_set_aside', { turn });
    chat.dropChanges(turn);
  }
</script>

<div class="panel" data-undone={undone}>
  <header class="row wrap">
    <span class="muted"><Icon icon={FileDiff} /></span>
    <strong>{standing === 'changed' ? changes.summary : t(`ui-files-${standing}`, { count })}</strong>
    <span class="grow"></span>
    {#if isSetAside}
      <button class="button quiet" onclick={() => (discarding = true)}>{t('ui-discard')}</button>
    {/if}
    <button class="button" onclick={() => restore(undone ? 'redo' : 'undo')}>
      <Icon icon={undone ? Redo2 : Undo2} size={15} />{undone ? t('ui-redo') : t('ui-undo')}
    </button>
  </header>
  {#each files as file (file.path)}
    <ChangedFile {file} {turn} onrestore={(way) => restore(way, { path: file.path })} />
  {/each}
  {#if files.length < count}
    <button class="more small" data-unfolds onclick={() => (limit = (limit ?? 0) + FURTHER_FILES)}>
      {t('ui-more-files', { count: count - files.length })}
    </button>
  {/if}
  <Note text={whole.problem} />
  {#if action.problem !== undefined || outcome?.notes.length}
    <div class="padded stack">
      <Note text={action.problem} />
      <Note level={outcome?.complete ? 'info' : 'warning'} text={outcome?.notes.join('\n')} />
    </div>
  {/if}
</div>
{#if discarding}
  <Question
    title={t('ui-discard-title')}
    yes={t('ui-discard')}
    danger
    onyes={() => action.run(discard)}
    onclose={() => (discarding = false)}
  >
    <p class="muted">{t('ui-discard-means')}</p>
  </Question>
{/if}
{#if conflict}
  <Question
    title={hasLater ? t('ui-conflict-later-title') : t('ui-conflict-title')}
    yes={hasLater ? t('ui-conflict-later') : t('ui-conflict-yes')}
    danger={!hasLater}
    onyes={() => conflict?.settle(hasLater ? { with_later: true } : { overwrite: true })}
    other={{ label: t('ui-conflict-keep'), choose: () => conflict?.settle({ keep_edits: true }) }}
    onclose={() => (conflict = undefined)}
  >
    <p class="muted">{conflict.question}</p>
    <Scroller label={t('ui-files')} --most="160px"
      ><pre class="paths verbatim">{conflict.paths.join('\n')}</pre></Scroller
    >
  </Question>
{/if}

<style>
  .panel {
    overflow: hidden;
  }

  header {
    justify-content: flex-end;
    padding: 8px 8px 8px 14px;
  }

  strong {
    font-size: 13.5px;
    font-weight: 600;
  }

  .button {
    min-height: 30px;
  }

  .paths {
    padding: 6px 8px;
  }
</style>
