<!-- @component One thing that has happened in a chat. -->
<script lang="ts">
  import { Brain, Hand, Info, ListTodo } from 'lucide';
  import CopyButton from '../controls/CopyButton.svelte';
  import Note from '../controls/Note.svelte';
  import { t } from '../lib/words.svelte';
  import type { Chat, Line } from '../state/chat.svelte';
  import Markdown from '../text/Markdown.svelte';
  import Changes from './Changes.svelte';
  import HelperStep from './HelperStep.svelte';
  import QuietLine from './QuietLine.svelte';
  import Step from './Step.svelte';
  import Todos from './Todos.svelte';
  import UserMessage from './UserMessage.svelte';

  interface Props {
    chat: Chat;
    line: Line;
    next: Line | undefined;
    /** Whether the start of a long answer is left out for now. */
    endOnly: boolean;
  }

  const { chat, line, next, endOnly }: Props = $props();
  const endsChat = $derived(!next && !chat.running);
  const endsTurn = $derived(endsChat || next?.type === 'user' || next?.type === 'changes');
</script>

{#if line.type === 'user'}
  <UserMessage {chat} {line} />
{:else if line.type === 'answer'}
  <div class="answer">
    <Markdown text={line.text} linksFiles {endOnly} />
    {#if endsTurn}<div class="tools"><CopyButton text={line.text} /></div>{/if}
  </div>
{:else if line.type === 'reasoning'}
  <QuietLine icon={Brain} title={t('ui-reasoning')} busy={!next && chat.running}>
    <div class="reasoning muted"><Markdown text={line.text} /></div>
  </QuietLine>
{:else if line.type === 'step' && line.step.tool === 'delegate'}
  <HelperStep {chat} {line} />
{:else if line.type === 'step' && line.step.todo && line.end === 'done'}
  <QuietLine icon={ListTodo} title={line.step.title}><Todos steps={line.step.todo} /></QuietLine>
{:else if line.type === 'step'}
  <Step {line} chat={chat.id} running={chat.running} />
{:else if line.type === 'answered'}
  <QuietLine icon={Hand} title={line.title} answer={line.answer} />
{:else if line.type === 'changes'}
  <div class="block"><Changes {chat} changes={line.changes} /></div>
{:else if line.level === 'error' || line === chat.failure}
  <div class="block"><Note text={line.text} /></div>
{:else if line.level === 'warning' || line.text === t('chat-interrupted')}
  <div class="block"><Note level="warning" text={line.text} /></div>
{:else}
  <QuietLine icon={Info} title={line.text} />
{/if}

<style>
  .answer,
  .block {
    margin: 12px 0;
  }

  .tools {
    margin: 0 0 -10px -6px;
  }

  .answer:not(:hover, :focus-within) .tools {
    opacity: 0;
  }

  .reasoning {
    --prose: 13.5px;
    padding: 10px 12px;
  }
</style>
