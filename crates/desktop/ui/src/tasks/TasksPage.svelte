<!-- @component The tasks of all folders, and the form for a new one in the open folder. -->
<script lang="ts">
  import { CalendarClock } from 'lucide';
  import { tick } from 'svelte';
  import Empty from '../controls/Empty.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import { ask } from '../lib/ask';
  import { nameOf } from '../lib/paths';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import type { TaskInfo } from '../protocol';
  import Section from '../settings/Section.svelte';
  import { inbox } from '../state/inbox.svelte';
  import { session } from '../state/session.svelte';
  import NewTask from './NewTask.svelte';
  import Task from './Task.svelte';

  const query = new Query(
    () => ask('list_tasks', {}),
    () => [inbox.changes, session.returns],
  );
  /** The task that was just added. Its warnings say more than those of the list. */
  let added = $state.raw<TaskInfo>();

  function withWarnings(task: TaskInfo): TaskInfo {
    return task.task === added?.task && !task.paused ? { ...task, warnings: added.warnings } : task;
  }

  async function onadded(task: TaskInfo) {
    added = task;
    await query.refresh();
    await tick();
    const drawn = document.querySelector(`[data-task="${task.task}"]`);
    drawn?.querySelector('button')?.focus();
    drawn?.scrollIntoView({ block: 'center' });
  }
</script>

<p class="lead">{t('ui-tasks-lead')}</p>
<Section>
  <Loaded {query}>
    {#snippet children(tasks)}
      {#each tasks as task (task.task)}
        <Task task={withWarnings(task)} refresh={query.refresh} />
      {:else}
        <Empty icon={CalendarClock} text={t('ui-no-tasks')} />
      {/each}
    {/snippet}
  </Loaded>
</Section>
{#if session.folder}
  <Section title={t('ui-task-new', { folder: nameOf(session.folder.path) })}>
    <div class="padded"><NewTask {onadded} /></div>
  </Section>
{/if}
