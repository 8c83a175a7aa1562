/** Where in a changed line the change is, which matters when the line is a paragraph. */

import type { DiffLine } from '../protocol';

/** A line in three parts, of which only the middle one differs from its counterpart. */
export type Parts = [before: string, changed: string, after: string];

const wordsOf = (text: string) => text.match(/[\p{L}\p{N}]+|[^]/gu) ?? [];

function partsOf(line: string, counterpart: string): Parts | undefined {
  const [own, other] = [wordsOf(line), wordsOf(counterpart)];
  const shared = Math.min(own.length, other.length);
  let [start, end] = [0, 0];
  while (start < shared && own[start] === other[start]) start++;
  while (start + end < shared && own.at(-1 - end) === other.at(-1 - end)) end++;
  if (start + end === 0) return undefined;
  const join = (from: number, to?: number) => own.slice(from, to).join('');
  return [join(0, start), join(start, own.length - end), join(own.length - end)];
}

/** The parts of each line that has a counterpart: removed lines are followed by just as many added ones. */
export function changedParts(lines: DiffLine[]): (Parts | undefined)[] {
  const parts: (Parts | undefined)[] = [];
  const kinds = lines.map(({ kind }) => kind[0]).join('');
  for (const { index, 1: removed = '', 2: added = '' } of kinds.matchAll(/(r+)(a*)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = index; at < index + removed.length; at++) {
      const [old, now] = [lines[at]?.text ?? '', lines[at + removed.length]?.text ?? ''];
      parts[at] = partsOf(old, now);
      parts[at + removed.length] = partsOf(now, old);
    }
  }
  return parts;
}

/** More columns than this have no room side by side. */
const MOST_CELLS = 8;

/** The parts of each cell, if the line is a table's row such as `| a | b |`. */
export function cellsOf(parts: Parts): Parts[] | undefined {
  const line = parts.join('');
  if (!line.startsWith('| ') || !line.endsWith(' |')) return undefined;
  const [from, to] = [parts[0].length, parts[0].length + parts[1].length];
  const cells = [...line.matchAll(/(?<=\| )((?:\\\||[^|])*) (?=\|)/g)];
  // What cannot be put together again from its cells is no such row.
  if (cells.length > MOST_CELLS || `| ${cells.map((cell) => cell[1]).join(' | ')} |` !== line)
    return undefined;
  return cells.map(({ 1: text = '', index }) => {
    const [start, end] = [Math.max(0, from - index), Math.max(0, to - index)];
    return [text.slice(0, start), text.slice(start, end), text.slice(end)];
  });
}
