<!-- @component The latest list of steps, above the message, for as long as one of them is not done. -->
<script lang="ts">
  import Chevron from '../controls/Chevron.svelte';
  import Scroller from '../controls/Scroller.svelte';
  import type { Chat, StepLine } from '../state/chat.svelte';
  import Todos from './Todos.svelte';

  const { chat }: { chat: Chat } = $props();
  const latest = $derived(
    chat.lines.findLast(
      (line): line is StepLine => line.type === 'step' && line.end === 'done' && line.step.todo !== undefined,
    )?.step,
  );
  const steps = $derived(latest?.todo ?? []);
  const current = $derived(steps.find(({ status }) => status === 'doing'));
  let chosen = $state<boolean>();
  /** A card needs the room more. */
  const open = $derived(chosen ?? (chat.running && chat.cards.length === 0));
</script>

{#if latest && steps.some(({ status }) => status !== 'done')}
  <section class="todos" aria-label={latest.title}>
    <button class="row" aria-expanded={open} onclick={() => (chosen = !open)}>
      <strong>{latest.title}</strong>
      <span class="clip grow muted">{open ? '' : current?.text}</span>
      <Chevron {open} />
    </button>
    {#if open}<Scroller label={latest.title} --most="min(170px, 22vh)"><Todos {steps} /></Scroller>{/if}
  </section>
{/if}

<style>
  section {
    margin: 0 12px 8px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--sunken);
  }

  button {
    width: 100%;
    padding: 6px 12px;
    border-radius: 12px;
    font-size: 13px;

    &[aria-expanded='true'] {
      margin-bottom: -6px;
    }
  }

  strong {
    flex: none;
    font-weight: 550;
  }
</style>
