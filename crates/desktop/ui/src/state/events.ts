/** Hands each event to the part that draws it. */

import { ask } from '../lib/ask';
import { attempt, toasts } from '../lib/work.svelte';
import type { Event } from '../protocol';
import { inbox } from './inbox.svelte';
import { session } from './session.svelte';

/** A fast stream is drawn in batches this far apart, which leaves time for the keyboard. */
const PAUSE_MS = 50;

export async function followEvents(): Promise<never> {
  for (;;) {
    (await ask('next_events', {})).forEach(deliver);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

function deliver(event: Event): void {
  if (event.type === 'folder_changed') {
    attempt(session.tree.refresh(event.directories));
  } else if (event.type === 'inbox_changed') {
    if (event.run) inbox.ownRuns.add(event.run.chat);
    attempt(inbox.refresh());
    session.history++;
  } else if (event.type === 'task_proposed') {
    inbox.proposals.set(event.chat, event);
  } else if (event.type === 'progress') {
    if (event.finished) session.tasks.delete(event.task);
    else session.tasks.set(event.task, event);
  } else {
    const chat = event.chat === null ? undefined : session.chats.get(event.chat);
    if (chat) chat.apply(event);
    else if (event.type === 'notice' && !inbox.ownRuns.has(event.chat ?? '')) toasts.add(event.text);
    if (event.type === 'step_started' || event.type === 'step_finished') session.decisions++;
    if (['message', 'chat_changed', 'turn_finished'].includes(event.type)) session.history++;
  }
}
