<!-- @component The sidebar's ways to the inbox and the tasks. -->
<script lang="ts">
  import { CalendarClock, Inbox } from 'lucide';
  import { untrack } from 'svelte';
  import Icon from '../controls/Icon.svelte';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import { inbox } from '../state/inbox.svelte';
  import { layout } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';

  new Query(
    () => untrack(() => inbox.refresh()),
    () => session.returns,
  );
</script>

<button class="option" data-entrance="inbox" onclick={() => (layout.settings = 'inbox')}>
  <span class="muted"><Icon icon={Inbox} /></span>
  <span class="grow clip">{t('ui-page-inbox')}</span>
  {#if inbox.waiting > 0}
    <span class="badge ask">{t('ui-inbox-count-waiting', { count: inbox.waiting })}</span>
  {:else if inbox.finished > 0}
    <span class="badge">{t('ui-inbox-count-finished', { count: inbox.finished })}</span>
  {/if}
</button>
<button class="option" data-entrance="tasks" onclick={() => (layout.settings = 'tasks')}>
  <span class="muted"><Icon icon={CalendarClock} /></span>
  <span class="grow clip">{t('ui-page-tasks')}</span>
</button>

<style>
  button {
    flex: none;
  }
</style>
