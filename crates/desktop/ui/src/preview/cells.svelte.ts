/** The cells of one sheet. They are fetched in tiles as they come into sight, and only the latest tiles are kept. */

import { SvelteMap } from 'svelte/reactivity';
import { ask } from '../lib/ask';
import { attempt } from '../lib/work.svelte';
import type { GridCell, GridRow, Run, Source } from '../protocol';

const TILE = { rows: 100, columns: 50 };
const MOST_TILES = 16;

export interface Position {
  row: number;
  column: number;
}

export class Cells {
  #source: Source;
  #sheet: number;
  #tiles = new SvelteMap<string, GridRow[]>();
  /** The tiles that have been asked for, the latest last. */
  #asked: string[] = [];

  constructor(source: Source, sheet: number) {
    [this.#source, this.#sheet] = [source, sheet];
  }

  /** The part of a row that lies in the tile of this position. */
  rowAt(position: Position): GridRow | undefined {
    return this.#tiles.get(keyOf(position))?.[position.row % TILE.rows];
  }

  at(position: Position): GridCell | undefined {
    return this.rowAt(position)?.cells.find((cell) => cell.column === position.column);
  }

  /** Fetches the tiles of these positions. */
  want(positions: Position[]): void {
    for (const { row, column } of positions) {
      const key = keyOf({ row, column });
      const isKnown = this.#asked.includes(key);
      this.#asked = [...this.#asked.filter((other) => other !== key), key];
      if (isKnown) continue;
      const tile = this.fetch(
        { row: row - (row % TILE.rows), column: column - (column % TILE.columns) },
        TILE,
      );
      attempt(tile.then((rows) => this.#asked.includes(key) && this.#tiles.set(key, rows)));
    }
    for (const key of this.#asked.splice(0, this.#asked.length - MOST_TILES)) this.#tiles.delete(key);
  }

  fetch({ row, column }: Position, size: { rows: number; columns: number }): Promise<GridRow[]> {
    return ask('list_cells', { source: this.#source, sheet: this.#sheet, top: row, left: column, ...size });
  }
}

function keyOf({ row, column }: Position): string {
  return `${Math.floor(row / TILE.rows)} ${Math.floor(column / TILE.columns)}`;
}

/** `A` for 0, `AA` for 26. */
export function columnName(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnName(Math.floor(column / 26) - 1) + last;
}

/** The column and the row's number in a name such as `B7`. */
export function parseCell(name: string): Position | undefined {
  const [, letters, digits] = /^\$?([A-Z]{0,3})\$?(\d+)$/.exec(name.trim().toUpperCase()) ?? [];
  if (letters === undefined) return undefined;
  const column = Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits) - 1, column: Math.max(0, column - 1) };
}

/** What a cell says now, without what a review shows of its past. */
export function currentText(runs: Run[]): string {
  return runs.flatMap((run) => (run.looks.includes('removed') ? [] : [run.text])).join('');
}

/** Rows as spreadsheets paste them: with tabs between the cells, and quotes around one that has a tab or a line end. */
export function asTabs(rows: GridRow[], left: number, columns: number): string {
  const quoted = (text: string) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const lines = rows.map(({ cells }) => {
    const texts = Array<string>(columns).fill('');
    for (const cell of cells) texts[cell.column - left] = quoted(currentText(cell.runs));
    return texts.join('\t');
  });
  return lines.join('\n');
}
