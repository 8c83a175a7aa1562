/** Edits that are not saved yet. They outlast the preview, the folder and the window. */

import { SvelteMap } from 'svelte/reactivity';
import { t } from '../lib/words.svelte';
import { toasts } from '../lib/work.svelte';
import { session } from '../state/session.svelte';

const KEY = 'edits-1';
const PAUSE_MS = 200;

interface Edit {
  text: string;
  /** The version of the file that it began with. */
  version: string;
}

function recall(): [string, Edit][] {
  try {
    return Object.entries(JSON.parse(localStorage.getItem(KEY) ?? '{}') as Record<string, Edit>);
  } catch {
    return [];
  }
}

const keyOf = (path: string) => `${session.folder?.path ?? ''}/${path}`;

class Edits {
  /** By the file's whole path. */
  #all = new SvelteMap(recall());
  #timer?: number;

  of(path: string): Edit | undefined {
    return this.#all.get(keyOf(path));
  }

  set(path: string, edit: Edit | undefined): void {
    if (edit) this.#all.set(keyOf(path), edit);
    else this.#all.delete(keyOf(path));
    this.#storeSoon();
  }

  /** Takes the edits along when a file or a directory is moved. */
  move(from: string, to: string): void {
    for (const [key, edit] of [...this.#all]) {
      if (key !== keyOf(from) && !key.startsWith(`${keyOf(from)}/`)) continue;
      this.#all.delete(key);
      this.set(to + key.slice(keyOf(from).length), edit);
    }
  }

  #storeSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      try {
        localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(this.#all)));
      } catch {
        toasts.add(t('ui-edit-not-kept'));
      }
    }, PAUSE_MS);
  }
}

export const edits = new Edits();
