import type { Line } from '../state/chat.svelte';

/** About as many characters as fill the view. */
const PAGE = 1200;
/** What a line counts for beyond its text. */
const LINE = 50;

/** Where the screenful of lines begins that ends before `end`. */
export function pageBefore(lines: Line[], end: number): number {
  let start = end;
  for (let size = 0; start > 0 && size < PAGE; start--) {
    const line = lines[start - 1];
    size += LINE + (line?.type === 'answer' || line?.type === 'user' ? line.text.length : 0);
  }
  return start;
}
