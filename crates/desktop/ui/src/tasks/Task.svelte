<!-- @component One task: what it does, when and on which terms. -->
<script lang="ts">
  import Note from '../controls/Note.svelte';
  import Question from '../controls/Question.svelte';
  import { ask } from '../lib/ask';
  import { nameOf } from '../lib/paths';
  import { formatTime, t } from '../lib/words.svelte';
  import { Action } from '../lib/work.svelte';
  import type { TaskInfo } from '../protocol';
  import { layout } from '../state/layout.svelte';

  const { task, refresh }: { task: TaskInfo; refresh: () => Promise<void> } = $props();
  const id = $props.id();
  const action = new Action();
  const isUnderWay = $derived(task.last !== null && (task.last.end === null || task.last.end === 'waiting'));
  let isRemoving = $state(false);

  function change(work: () => Promise<unknown>) {
    void action.run(() => work().then(refresh));
  }

  async function run() {
    await ask('run_task', { task: task.task });
    layout.settings = 'inbox';
  }
</script>

<article class="stack padded" data-task={task.task} aria-labelledby={id}>
  <header class="row">
    <h3 {id} class="grow verbatim">{task.prompt}</h3>
    {#if task.paused}<span class="badge">{t('task-paused')}</span>{/if}
  </header>
  <div class="small">
    <p><span title={task.folder}>{nameOf(task.folder)}</span> · {task.when}</p>
    {#if task.next}<p>{t('task-next', { time: formatTime(task.next) })}</p>{/if}
    {#if task.last}<p>{t('task-last', { time: formatTime(task.last.time), end: task.last.ending })}</p>{/if}
    {#each task.terms as term, index (index)}<p class="muted verbatim">{term}</p>{/each}
  </div>
  {#each task.warnings as text, index (index)}<Note level="warning" {text} />{/each}
  <Note text={action.problem} />
  <div class="row wrap">
    {#if isUnderWay}
      <button class="button" onclick={() => (layout.settings = 'inbox')}>{t('ui-inbox-open')}</button>
    {:else}
      <button class="button" disabled={action.busy} onclick={() => action.run(run)}>{t('ui-task-run')}</button
      >
    {/if}
    {#if task.automatic}
      <button
        class="button"
        onclick={() => change(() => ask('pause_task', { task: task.task, paused: !task.paused }))}
      >
        {t(task.paused ? 'ui-task-resume' : 'ui-task-pause')}
      </button>
    {/if}
    <button class="button danger" onclick={() => (isRemoving = true)}>{t('ui-task-remove')}</button>
  </div>
</article>
{#if isRemoving}
  <Question
    title={t('ui-task-remove-question')}
    yes={t('ui-task-remove')}
    danger
    onyes={() => change(() => ask('remove_task', { task: task.task }))}
    onclose={() => (isRemoving = false)}
  >
    <p>{t('ui-task-remove-means')}</p>
  </Question>
{/if}

<style>
  article {
    gap: 10px;
  }

  header {
    align-items: start;
  }
</style>
