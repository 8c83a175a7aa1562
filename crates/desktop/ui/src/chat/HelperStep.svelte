<!-- @component A call of `delegate`: a line that opens to the helper's steps and its answer. -->
<script lang="ts">
  import { Bot } from 'lucide';
  import Scroller from '../controls/Scroller.svelte';
  import { t } from '../lib/words.svelte';
  import type { Chat, StepLine } from '../state/chat.svelte';
  import Markdown from '../text/Markdown.svelte';
  import QuietLine from './QuietLine.svelte';
  import Step from './Step.svelte';

  const { chat, line }: { chat: Chat; line: StepLine } = $props();
  const steps = $derived(chat.stepsFor(line.step.call));
  const busy = $derived(chat.running && !line.end);
  const count = $derived(steps.length > 0 ? t('ui-helper-steps', { count: steps.length }) : null);
</script>

<QuietLine
  icon={Bot}
  title={line.step.title}
  note={line.note ?? (busy ? steps.at(-1)?.step.title : count)}
  failed={line.end === 'failed' || line.end === 'refused'}
  opens={steps.length > 0 || line.result !== ''}
  answer={line.answer}
  {busy}
>
  <div class="helper">
    {#each steps as inner (inner.step.call)}
      <Step line={inner} chat={chat.id} running={busy} />
    {/each}
  </div>
  {#if line.result}
    <Scroller label={t('ui-output')} --most="340px">
      <div class={['said', { below: steps.length > 0 }]}><Markdown text={line.result} /></div>
    </Scroller>
  {/if}
</QuietLine>

<style>
  .helper:not(:empty) {
    padding: 5px 12px;
  }

  .said {
    --prose: 13.5px;
    padding: 10px 12px;
  }

  .below {
    border-top: 1px solid var(--line);
  }
</style>
