/** Files that are dropped on the window go into the next message. */

import { ask } from '../lib/ask';
import { toasts } from '../lib/work.svelte';
import { layout } from './layout.svelte';
import { session } from './session.svelte';

export async function followDrags(): Promise<never> {
  for (;;) {
    const { over, dropped } = await ask('next_drag', {});
    layout.dragging = over;
    for (const file of dropped) {
      if (file.type === 'picture') session.chat?.draft.images.push(file.image);
      else if (file.type === 'in_folder') session.chat?.mention(file.path);
      else toasts.add(file.why);
    }
  }
}
