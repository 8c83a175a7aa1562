/** The open folder's tree. Only what has been unfolded is known. */

import { SvelteMap } from 'svelte/reactivity';
import { Hand } from '../files/hand.svelte';
import { ask } from '../lib/ask';
import { ancestorsOf } from '../lib/paths';
import type { Entry } from '../protocol';

export interface TreeRow {
  entry: Entry;
  depth: number;
}

export class Tree {
  /** The entries of the folder itself, under the empty path, and of each unfolded directory. */
  #listings = new SvelteMap<string, Entry[]>();
  hand = new Hand(this);
  /** Counts up when something in the folder has changed. */
  revision = $state(0);
  /** The revision in which each directory last changed. `null` stands for all of them. */
  #changes = new SvelteMap<string | null, number>();
  /** Every line on show, from the top. There are none until the folder has been listed. */
  rows = $derived(this.#listings.has('') ? this.#rowsBelow('', 0, []) : undefined);

  revisionOf(directory: string): number {
    return Math.max(this.#changes.get(directory) ?? 0, this.#changes.get(null) ?? 0);
  }

  isUnfolded(path: string): boolean {
    return this.#listings.has(path);
  }

  async load(path: string): Promise<void> {
    this.#listings.set(path, await ask('list_directory', { path }));
  }

  async toggle(path: string): Promise<void> {
    if (!this.#listings.delete(path)) await this.load(path);
  }

  /** Unfolds a directory and all above it. */
  async reveal(path: string): Promise<void> {
    await Promise.all([path, ...ancestorsOf(path)].map((directory) => this.load(directory)));
  }

  /** Lists these directories again, or with none given, all. One that is gone is forgotten. */
  async refresh(directories: string[]): Promise<void> {
    this.revision++;
    for (const path of directories.length > 0 ? directories : [null]) this.#changes.set(path, this.revision);
    const stale = directories.length > 0 ? directories : [...this.#listings.keys()];
    const reloads = stale
      .filter((path) => this.isUnfolded(path))
      .map(async (path) => {
        const entries = await ask('list_directory', { path }).catch(() => undefined);
        if (!entries && path !== '') this.#listings.delete(path);
        else if (this.isUnfolded(path)) this.#listings.set(path, entries ?? []);
      });
    await Promise.all(reloads);
  }

  #rowsBelow(path: string, depth: number, rows: TreeRow[]): TreeRow[] {
    for (const entry of this.#listings.get(path) ?? []) {
      rows.push({ entry, depth });
      if (entry.is_dir) this.#rowsBelow(entry.path, depth + 1, rows);
    }
    return rows;
  }
}
