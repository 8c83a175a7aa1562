<!-- @component The chat's commands in the background: a button that counts them, and a menu to read and stop them. -->
<script lang="ts">
  import { SquareTerminal } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import Menu from '../controls/Menu.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import type { Chat } from '../state/chat.svelte';
  import Job from './Job.svelte';

  const { chat }: { chat: Chat } = $props();
  const query = new Query(
    () => ask('list_jobs', { chat: chat.id }),
    () => chat.jobChanges,
  );
  const jobs = $derived(query.value?.toReversed() ?? []);
  const running = $derived(jobs.filter(({ state }) => state === 'running').length);
</script>

{#if jobs.length > 0}
  <Menu label={t('ui-jobs')} width={520}>
    {#snippet face()}
      <Icon icon={SquareTerminal} size={15} />
      {#if running > 0}<span class="running clip">{t('ui-jobs-running', { count: running })}</span>{/if}
    {/snippet}
    <p class="caption">{t('ui-jobs')}</p>
    {#each jobs as job, index (job.id)}
      <Job chat={chat.id} {job} first={index === 0} />
    {/each}
  </Menu>
{/if}

<style>
  .running {
    color: var(--accent);
  }
</style>
