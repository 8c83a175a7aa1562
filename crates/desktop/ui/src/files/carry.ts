/** Dragging a line of the tree. It follows the pointer, since the window takes the system's own drags for itself. */

import { attempt } from '../lib/work.svelte';
import type { Entry } from '../protocol';
import { layout } from '../state/layout.svelte';
import { session } from '../state/session.svelte';
import { directoryAt, isWithin } from './hand.svelte';

/** A shorter way is a click by an unsteady hand. */
const LEAST_WAY = 8;
/** Nearer than this to the top or the bottom of the list, it scrolls. */
const EDGE = 24;

/** Carries `entry` from a press on its line: into a directory, or onto the chat to name it there. */
export function carry(press: PointerEvent, entry: Entry, list: HTMLElement): void {
  if (press.button !== 0) return;
  const { hand } = session.tree;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const label = Object.assign(document.createElement('div'), {
    className: 'carried badge',
    textContent: entry.name,
  });

  function end() {
    listening.abort();
    label.remove();
    [hand.target, layout.dragging] = [undefined, false];
  }

  function onmove({ clientX: x, clientY: y }: PointerEvent) {
    if (!label.isConnected && Math.hypot(x - press.clientX, y - press.clientY) < LEAST_WAY) return;
    document.body.append(label);
    label.style.translate = `${x + 12}px ${y + 8}px`;
    const directory = directoryAt(x, y);
    hand.target = directory !== undefined && isWithin(directory, entry.path) ? undefined : directory;
    layout.dragging = Boolean(document.elementFromPoint(x, y)?.closest('main'));
    const { top, bottom } = list.getBoundingClientRect();
    if (directory !== undefined)
      list.scrollBy(0, y < top + EDGE ? -EDGE / 2 : y > bottom - EDGE ? EDGE / 2 : 0);
  }

  function onup() {
    if (hand.target !== undefined) attempt(hand.move(entry.path, hand.target));
    else if (layout.dragging) session.chat?.mention(entry.path);
    end();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    end();
  }

  addEventListener('pointermove', onmove, options);
  addEventListener('pointerup', onup, options);
  addEventListener('pointercancel', end, options);
  addEventListener('keydown', onkeydown, options);
}
