/** What the user does to the folder's files by hand, and taking it back. */

import { ask } from '../lib/ask';
import { parentOf } from '../lib/paths';
import { toasts } from '../lib/work.svelte';
import type { Entry, FileChange, Restored } from '../protocol';
import { layout } from '../state/layout.svelte';
import type { Tree } from '../state/tree.svelte';
import { edits } from './edits.svelte';

/** A change that can be undone. One that has moved something says `from` where. */
type Done = FileChange & { turn: string; from?: string };

/** A name that is being typed: for a file that is there, or for a new one. */
export type Naming = { entry: Entry } | { directory: string; isDir: boolean };

export class Hand {
  naming = $state.raw<Naming>();
  /** What waits to be moved by the keyboard. */
  cut = $state.raw<Entry>();
  /** The directory that something is held over. */
  target = $state<string>();
  /** The path of the line that the keyboard is on. */
  cursor = $state<string>();
  /** The latest is last. */
  done = $state.raw<Done[]>([]);
  /** What has just been done, or undone. */
  news = $state<string>();
  /** An undo that would overwrite later edits. */
  conflict = $state.raw<Extract<Restored, { type: 'conflict' }>>();
  #tree: Tree;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  async beginNew(directory: string, isDir: boolean): Promise<void> {
    await this.#tree.reveal(directory);
    this.naming = { directory, isDir };
  }

  async giveName(naming: Naming, name: string): Promise<void> {
    if ('entry' in naming) {
      const { path } = naming.entry;
      await this.#show(await ask('rename_file', { path, name }), path);
    } else {
      const change = await ask('create_file', { directory: naming.directory, name, is_dir: naming.isDir });
      await this.#show(change);
      if (!naming.isDir && change.paths[0]) layout.showFile(change.paths[0]);
    }
  }

  async move(path: string, directory: string): Promise<void> {
    this.cut = undefined;
    if (parentOf(path) !== directory) await this.#show(await ask('move_file', { path, directory }), path);
  }

  async trash(path: string): Promise<void> {
    const rows = this.#tree.rows ?? [];
    const at = rows.findIndex(({ entry }) => entry.path === path);
    const neighbour = rows.slice(at).find(({ entry }) => !isWithin(entry.path, path)) ?? rows[at - 1];
    await this.#show(await ask('trash_file', { path }));
    this.cursor = neighbour?.entry.path;
    if (layout.preview !== undefined && isWithin(layout.preview, path)) layout.preview = undefined;
  }

  async copyDropped(directory: string): Promise<void> {
    await this.#show(await ask('copy_dropped', { directory }));
  }

  note(change: FileChange, from?: string): void {
    if (change.turn === null) return;
    this.done = [...this.done, { ...change, turn: change.turn, from }];
    this.news = change.summary;
  }

  /** Takes back the latest change. */
  async undo(overwrite = false): Promise<void> {
    const last = this.done.at(-1);
    if (!last) return;
    const withLater = overwrite && Boolean(this.conflict?.later.length);
    const request = { turn: last.turn, overwrite, with_later: withLater, unnumbered: true };
    const reply = await ask('undo', request).catch((error: unknown) => {
      // It may have been undone in a terminal, and must not stand in the way of the earlier ones.
      this.done = this.done.slice(0, -1);
      throw error;
    });
    if (reply.type === 'conflict') return void (this.conflict = reply);
    this.done = this.done.slice(0, -1);
    this.news = reply.summary;
    for (const note of reply.notes) toasts.add(note);
    if (last.from !== undefined && last.paths[0]) this.#follow(last.paths[0], last.from);
    await this.#tree.refresh([]);
  }

  async #show(change: FileChange, from?: string): Promise<void> {
    const [path] = change.paths;
    this.note(change, from);
    if (path !== undefined && from !== undefined) this.#follow(from, path);
    await Promise.all([this.#tree.refresh([]), path && this.#tree.reveal(parentOf(path))]);
    this.cursor = path ?? this.cursor;
  }

  #follow(from: string, to: string): void {
    edits.move(from, to);
    this.cursor = to;
    if (layout.preview !== undefined && isWithin(layout.preview, from))
      layout.showFile(to + layout.preview.slice(from.length));
  }
}

/** Whether `path` is `top` or lies below it. */
export function isWithin(path: string, top: string): boolean {
  return path === top || path.startsWith(`${top}/`);
}

/** Where something goes that is put onto `entry`. */
export function directoryOf(entry: Entry | undefined): string {
  return entry?.is_dir ? entry.path : parentOf(entry?.path ?? '');
}

/** The directory of the tree's line at this point of the page, if the tree is there. */
export function directoryAt(x: number, y: number): string | undefined {
  return document.elementFromPoint(x, y)?.closest<HTMLElement>('[data-directory]')?.dataset.directory;
}
