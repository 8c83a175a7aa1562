/** Requests with the states that a view shows: under way, done, failed. */

import { SvelteSet } from 'svelte/reactivity';
import { messageOf } from './ask';

/** Something to show. It is fetched again whenever state that `fetch` or `watch` reads has changed. */
export class Query<Value> {
  value = $state.raw<Value>();
  problem = $state<string>();
  #fetch: () => Promise<Value>;
  #latest = 0;

  constructor(fetch: () => Promise<Value>, watch?: () => unknown) {
    this.#fetch = fetch;
    $effect(() => {
      watch?.();
      void this.refresh();
    });
  }

  refresh = async (): Promise<void> => {
    const run = ++this.#latest;
    const [outcome] = await Promise.allSettled([this.#fetch()]);
    if (run !== this.#latest) return;
    this.value = outcome.status === 'fulfilled' ? outcome.value : undefined;
    this.problem = outcome.status === 'rejected' ? messageOf(outcome.reason) : undefined;
  };
}

/** Something that the user sets off, and whose problem is shown in place. */
export class Action {
  busy = $state(false);
  problem = $state<string>();

  /** Runs `work`, unless this action is still under way. */
  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.problem = undefined;
    try {
      await work();
    } catch (error) {
      this.problem = messageOf(error);
    } finally {
      this.busy = false;
    }
  }
}

/** Messages that have no place of their own. */
export const toasts = new SvelteSet<string>();

/** Lets `work` go on by itself, with a toast if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => toasts.add(messageOf(error)));
}

/** A handler for a form, which keeps the page from navigating. */
export function submitted(handle: () => unknown): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    handle();
  };
}
