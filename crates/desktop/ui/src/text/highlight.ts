/** Colours for code. This module is large, so it is loaded when the first code is shown. */

import type { RootContent } from 'hast';
import { common, createLowlight } from 'lowlight';

const lowlight = createLowlight(common);
lowlight.registerAlias({ xml: ['svelte', 'vue'] });

/** The code in pieces, or nothing if its language is unknown. */
export function highlight(language: string, text: string): RootContent[] | undefined {
  return lowlight.registered(language)
    ? lowlight.highlight(language, text, { prefix: '' }).children
    : undefined;
}
