<!-- @component Above the composer: that the chat waits in the inbox, or that its model proposes a task. -->
<script lang="ts">
  import Note from '../controls/Note.svelte';
  import { t } from '../lib/words.svelte';
  import { inbox } from '../state/inbox.svelte';
  import { layout } from '../state/layout.svelte';

  const { chat }: { chat: string } = $props();
  const waits = $derived(inbox.runs?.some((run) => run.chat === chat && run.cards.length > 0));
  const proposal = $derived(inbox.proposals.get(chat));

  function review() {
    inbox.reviewed = proposal;
    layout.settings = 'tasks';
  }
</script>

{#if waits || proposal}
  <div class="stack">
    <Note level="warning" text={waits ? t('ui-inbox-chat-waits') : null}>
      <button class="link" onclick={() => (layout.settings = 'inbox')}>{t('ui-inbox-open')}</button>
    </Note>
    <Note level="info" text={proposal && t('ui-task-proposed')}>
      <button class="link" onclick={review}>{t('ui-task-review')}</button>
      <button class="link" onclick={() => inbox.proposals.delete(chat)}>{t('ui-task-decline')}</button>
    </Note>
  </div>
{/if}

<style>
  div {
    gap: 6px;
    margin-bottom: 8px;
  }
</style>
