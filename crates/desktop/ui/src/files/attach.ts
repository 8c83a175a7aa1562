/** Files that go with the next message. */

import { ask } from '../lib/ask';
import { toasts } from '../lib/work.svelte';
import type { Chat } from '../state/chat.svelte';
import { session } from '../state/session.svelte';

/** Adds the files that were just dropped, or that the user now chooses in the system's picker. */
export async function attachFiles(chat: Chat, from: 'attach_dropped' | 'pick_attachments'): Promise<void> {
  const { hand } = session.tree;
  const { pictures, files } = await ask(from, {});
  chat.draft.images.push(...pictures);
  for (const path of files.paths) chat.mention(path);
  hand.note(files);
  if (files.summary) toasts.add(files.summary);
}
