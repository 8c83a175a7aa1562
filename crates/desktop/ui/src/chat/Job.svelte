<!-- @component One job: a line that opens to its latest output, and the way to stop it. -->
<script lang="ts">
  import { SquareTerminal } from 'lucide';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { JobInfo } from '../protocol';
  import JobOutput from './JobOutput.svelte';
  import QuietLine from './QuietLine.svelte';

  const { chat, job, first }: { chat: string; job: JobInfo; first: boolean } = $props();
  const running = $derived(job.state === 'running');
</script>

<div class="job" data-job={job.id}>
  <div class="grow">
    <QuietLine
      icon={SquareTerminal}
      title={job.title}
      note={running ? null : job.note}
      failed={job.state === 'failed'}
      busy={running}
      opensItself={first}
    >
      <JobOutput {chat} id={job.id} {running} />
    </QuietLine>
  </div>
  {#if running}
    <button class="button" onclick={() => attempt(ask('stop_job', { chat, id: job.id }))}
      >{t('ui-stop')}</button
    >
  {/if}
</div>

<style>
  .job {
    display: flex;
    gap: 10px;
    align-items: flex-start;
    padding: 2px 9px;
  }

  .button {
    flex: none;
    min-height: 28px;
  }
</style>
