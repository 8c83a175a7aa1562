/** The runs that nobody watches, in all folders. */

import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { ask } from '../lib/ask';
import type { Event, RunInfo } from '../protocol';

/** A task that a model has proposed. It exists only once the user has added it. */
export type Proposal = Extract<Event, { type: 'task_proposed' }>;

class Inbox {
  runs = $state.raw<RunInfo[]>();
  /** Counts up when a run has begun, paused or ended. */
  changes = $state(0);
  /** The chats of the runs that this window has worked on. What they have to say must not interrupt the user. */
  ownRuns = new SvelteSet<string>();
  /** By the id of the chat in which each was made. */
  proposals = new SvelteMap<string, Proposal>();
  /** The proposal that the form for a new task starts from. */
  reviewed = $state.raw<Proposal>();
  waiting = $derived(this.runs?.filter(({ cards }) => cards.length > 0).length ?? 0);
  finished = $derived(this.runs?.filter(({ cards, end }) => cards.length === 0 && end !== null).length ?? 0);

  async refresh(): Promise<void> {
    const change = ++this.changes;
    const runs = await ask('show_inbox', {});
    if (change === this.changes) this.runs = runs;
  }
}

export const inbox = new Inbox();
