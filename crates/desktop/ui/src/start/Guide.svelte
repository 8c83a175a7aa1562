<!-- @component The tour's next stop, above the composer. It steps back while the agent works. -->
<script lang="ts">
  import { Compass } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import Note from '../controls/Note.svelte';
  import { ask } from '../lib/ask';
  import { language, t } from '../lib/words.svelte';
  import { Action, Query } from '../lib/work.svelte';
  import type { TourAction } from '../protocol';
  import type { Chat } from '../state/chat.svelte';
  import { session } from '../state/session.svelte';
  import Markdown from '../text/Markdown.svelte';

  const { chat }: { chat: Chat } = $props();
  const action = new Action();
  /** How many turns must have ended before this stop is due. */
  let dueAfter = $state(0);
  const due = $derived(!chat.running && chat.turns >= dueAfter);
  const query = new Query(async () => (due ? ask('show_tour_stop', {}) : undefined), language);
  const stop = $derived(due ? query.value : undefined);

  async function take(next: TourAction) {
    if (next.type === 'leave') return session.pickFolder();
    if (next.type === 'say') {
      const turns = chat.turns;
      await chat.send(next.message);
      dueAfter = turns + 1;
    } else if (next.type === 'block') {
      await ask('add_rule', { kind: 'block', everywhere: false, path: next.path });
      await session.tree.refresh([]);
    } else if (next.type === 'undo') {
      await ask('undo', { overwrite: false });
    }
    await pass();
  }

  async function pass() {
    await ask('pass_tour_stop', {});
    await query.refresh();
  }

  function labelOf(next: TourAction): string {
    if (next.type === 'say') return t('ui-tour-say', { message: next.message });
    if (next.type === 'block') return t('ui-tour-block', { path: next.path });
    return t({ undo: 'ui-undo', nothing: 'ui-tour-next', leave: 'ui-choose-folder' }[next.type]);
  }
</script>

{#if stop}
  <section class="guide stack" aria-label={t('ui-tour-title')}>
    <div role="status">
      <h2 class="row"><Icon icon={Compass} />{stop.title}</h2>
      <Markdown text={stop.text} />
    </div>
    <Note text={action.problem} />
    <div class="row wrap">
      <button class="button primary" onclick={() => action.run(() => take(stop.action))}
        >{labelOf(stop.action)}</button
      >
      {#if stop.action.type !== 'leave' && stop.action.type !== 'nothing'}
        <button class="button quiet" onclick={() => action.run(pass)}>{t('ui-tour-skip')}</button>
      {/if}
    </div>
  </section>
{/if}

<style>
  .guide {
    --prose: 14px;
    gap: 10px;
    margin-bottom: 10px;
    padding: 14px 16px;
    border-radius: var(--radius-large);
    background: var(--accent-soft);
    animation: arrive 0.2s;
  }

  h2 {
    margin-bottom: 2px;
    color: var(--accent);
  }

  .primary {
    flex-shrink: 1;
    white-space: normal;
  }
</style>
