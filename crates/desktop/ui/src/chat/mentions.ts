/** `@file` and `/skill` in a message. */

import { Blocks, type IconNode } from 'lucide';
import { iconOf } from '../files/icons';
import { ask } from '../lib/ask';
import { mentionOf, parentOf } from '../lib/paths';

const MOST = 8;
/** A longer text behind `@` is no name. */
const LONGEST = 120;

/** A word that is being typed, and can be completed. */
export interface Stub {
  sign: '@' | '/';
  typed: string;
  /** Where its sign stands in the text. */
  start: number;
}

export interface Completion {
  icon: IconNode;
  name: string;
  detail: string;
  /** What takes the stub's place. */
  text: string;
}

const folded = (text: string) => text.normalize().toLowerCase();

/** The stub that ends at the caret: `@` starts any word and may go on past spaces, and `/` only starts the message. */
export function stubAt(text: string, caret: number): Stub | undefined {
  const before = text.slice(0, caret);
  if (/^\/\S*$/.test(before)) return { sign: '/', typed: before.slice(1), start: 0 };
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const start = line.lastIndexOf(' @') + 1;
  const typed = line.slice(start + 1).replace(/^"/, '');
  if (line[start] !== '@' || typed.includes('"') || typed.startsWith(' ') || typed.length > LONGEST)
    return undefined;
  return { sign: '@', typed, start: caret - line.length + start };
}

/** Past a space, what is typed may as well be the rest of a sentence. Then only a name that holds all of it counts. */
export function fitting(completions: Completion[] | undefined, { typed }: Stub): Completion[] | undefined {
  if (!typed.includes(' ')) return completions;
  const whole = completions?.filter(({ text }) => folded(text).includes(folded(typed)));
  return whole?.length ? whole : undefined;
}

export async function complete({ sign, typed }: Stub): Promise<Completion[]> {
  if (sign === '@') {
    return (await ask('find_files', { query: typed, limit: MOST })).map((entry) => ({
      icon: iconOf(entry),
      name: entry.name,
      detail: parentOf(entry.path),
      text: mentionOf(entry.path),
    }));
  }
  return (await ask('list_skills', {}))
    .filter(({ name, enabled, problem }) => enabled && problem === null && name.includes(typed.toLowerCase()))
    .slice(0, MOST)
    .map(({ name, description }) => ({ icon: Blocks, name, detail: description, text: `/${name}` }));
}
