/** Files that are dropped on the tree are copied there. Anywhere else, they go into the next message. */

import { attachFiles } from '../files/attach';
import { directoryAt } from '../files/hand.svelte';
import { ask } from '../lib/ask';
import { attempt } from '../lib/work.svelte';
import { layout } from './layout.svelte';
import { session } from './session.svelte';

export async function followDrags(): Promise<never> {
  for (;;) {
    const { at, dropped } = await ask('next_drag', {});
    const [{ hand }, zoom] = [session.tree, layout.kept.zoom / 100];
    const directory = at ? directoryAt(at[0] / zoom, at[1] / zoom) : undefined;
    hand.target = dropped ? undefined : directory;
    layout.dragging = at !== null && !dropped && directory === undefined;
    if (!dropped) continue;
    if (directory !== undefined) attempt(hand.copyDropped(directory));
    else if (session.chat) attempt(attachFiles(session.chat, 'attach_dropped'));
  }
}
