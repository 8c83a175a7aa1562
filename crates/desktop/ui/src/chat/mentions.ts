/** `@file` and `/skill` in a message. */

import { Blocks, type IconNode } from 'lucide';
import { iconOf } from '../files/icons';
import { ask } from '../lib/ask';
import { mentionOf, parentOf } from '../lib/paths';

const MOST = 8;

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

/** The stub that ends at the caret: `@` starts any word, and `/` only the message. */
export function stubAt(text: string, caret: number): Stub | undefined {
  const before = text.slice(0, caret);
  const start = Math.max(before.lastIndexOf(' '), before.lastIndexOf('\n')) + 1;
  const sign = before[start];
  if (sign !== '@' && (sign !== '/' || start > 0)) return undefined;
  return { sign, typed: before.slice(start + 1), start };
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
