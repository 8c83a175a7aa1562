/** The keyboard. */

import { t } from './words.svelte';

const IS_MAC = navigator.userAgent.includes('Macintosh');

/** The key that goes with Ctrl, or with ⌘ on a Mac, for each shortcut. */
export const SHORTCUTS = {
  'new-chat': 'n',
  'search-chats': 'k',
  'find-file': 'p',
  composer: 'l',
  card: 'j',
  stop: '.',
  sidebar: 'b',
  'open-folder': 'o',
  settings: ',',
  larger: '+',
  smaller: '-',
  'usual-size': '0',
} as const;

export type Shortcut = keyof typeof SHORTCUTS;

export function shortcutOf(event: KeyboardEvent): Shortcut | undefined {
  if (!(IS_MAC ? event.metaKey : event.ctrlKey) || event.altKey) return undefined;
  // Where a plus needs Shift, its key alone gives an equals sign.
  const key = event.key === '=' ? '+' : event.key.toLowerCase();
  return (Object.keys(SHORTCUTS) as Shortcut[]).find((name) => SHORTCUTS[name] === key);
}

/** Whether this is `key` with Ctrl, or with ⌘ on a Mac, and nothing else. */
export function isCommand(event: KeyboardEvent, key: string): boolean {
  const isHeld = IS_MAC ? event.metaKey : event.ctrlKey;
  return isHeld && !event.altKey && !event.shiftKey && event.key.toLowerCase() === key;
}

/** A shortcut as it is printed. */
export function keysOf(shortcut: Shortcut): string {
  return commandKeys(SHORTCUTS[shortcut]);
}

/** A key with Ctrl, or with ⌘ on a Mac, as it is printed. */
export function commandKeys(letter: string): string {
  const key = letter.toUpperCase();
  return IS_MAC ? `⌘${key}` : t('ui-control-key', { key });
}

/** Whether this is an Escape that no field, menu or dialog has a use for. */
export function isSpareEscape(event: KeyboardEvent): boolean {
  const taken = event.defaultPrevented || document.querySelector(':popover-open, dialog[open]') !== null;
  return event.key === 'Escape' && !event.repeat && !event.isComposing && !taken;
}

/** Where an arrow key leads in a list of `length` lines, if it is one. */
export function arrowed(event: KeyboardEvent, index: number, length: number): number | undefined {
  if ((event.key !== 'ArrowDown' && event.key !== 'ArrowUp') || length === 0) return undefined;
  event.preventDefault();
  return event.key === 'ArrowDown' ? (index + 1) % length : (index < 1 ? length : index) - 1;
}

/** An attachment that gives an element the focus when it appears. */
export function focused(element: HTMLElement): void {
  element.focus();
  if (element instanceof HTMLInputElement) element.select();
}

/** Whether this is an Enter that sends, and neither breaks the line nor ends a composed character. */
export function isSend(event: KeyboardEvent): boolean {
  // WebKit ends the composition before this event, and tells it only by the old key code.
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.key === 'Enter' && !event.shiftKey && !event.isComposing && event.keyCode !== 229;
}
