/** Fields that hold one entry a line. */

import { t } from '../../lib/words.svelte';

export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

/** Names with their values. An error does not repeat the line, which may be a secret. */
export function pairsOf(text: string, separator: '=' | ':'): Record<string, string> {
  return Object.fromEntries(
    linesOf(text).map((line) => {
      const at = line.indexOf(separator);
      if (at < 1) throw new Error(t('ui-pair-malformed', { separator }));
      return [line.slice(0, at).trim(), line.slice(at + 1).trim()];
    }),
  );
}
