/** What the user has typed on cards as a reason to deny. It goes with every way of denying that card. */

import { SvelteMap } from 'svelte/reactivity';
import { ask } from '../lib/ask';

/** By the card's id. A card has an entry once its field is open. */
export const reasons = new SvelteMap<string, string>();

export function reasonOn(card: string): string | undefined {
  return reasons.get(card)?.trim() || undefined;
}

export async function deny(card: string): Promise<void> {
  await ask('answer', { card, choice: 'deny', note: reasonOn(card) });
  reasons.delete(card);
}
