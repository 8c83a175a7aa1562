<!-- @component One chat: what has happened, and the composer. -->
<script lang="ts">
  import { Paperclip } from 'lucide';
  import Empty from '../controls/Empty.svelte';
  import { t } from '../lib/words.svelte';
  import type { OpenFolder } from '../protocol';
  import Guide from '../start/Guide.svelte';
  import type { Chat } from '../state/chat.svelte';
  import { layout } from '../state/layout.svelte';
  import ChatNotes from '../tasks/ChatNotes.svelte';
  import Composer from './Composer.svelte';
  import CurrentTodos from './CurrentTodos.svelte';
  import Greeting from './Greeting.svelte';
  import Transcript from './Transcript.svelte';

  const { chat, folder }: { chat: Chat; folder: OpenFolder } = $props();
  let transcript = $state<{ follow: () => void }>();
</script>

<div class="pane">
  {#if chat.lines.length > 0 || chat.cards.length > 0 || chat.running}
    <Transcript bind:this={transcript} {chat} />
  {:else}
    <Greeting {chat} {folder} />
  {/if}
  <div class="column">
    {#if folder.tour}<Guide {chat} />{/if}
    {#if !folder.tour}<ChatNotes chat={chat.id} />{/if}
    <CurrentTodos {chat} />
    <Composer {chat} tour={folder.tour} onsend={() => transcript?.follow()} />
  </div>
  {#if layout.dragging}
    <div class="target">
      <Empty icon={Paperclip} text={t('ui-drop-files')} />
    </div>
  {/if}
</div>

<style>
  .pane {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .column {
    width: 100%;
    max-width: calc(var(--column) + 48px);
    margin: 0 auto;
    padding: 0 16px 16px;
  }

  .target {
    position: absolute;
    inset: 0 12px 12px;
    display: grid;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-large);
    background: var(--accent-soft);
  }
</style>
