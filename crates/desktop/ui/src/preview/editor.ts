/** How CodeMirror is set up. */

import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import {
  bracketMatching,
  indentOnInput,
  LanguageDescription,
  syntaxHighlighting,
} from '@codemirror/language';
import { languages } from '@codemirror/language-data';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState, StateEffect, type ChangeSpec, type Extension } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { nameOf } from '../lib/paths';
import { t } from '../lib/words.svelte';

/** CodeMirror's own texts, each with its message in the catalogue. */
const PHRASES = {
  Find: 'ui-edit-find',
  Replace: 'ui-edit-replace',
  replace: 'ui-edit-replace',
  'replace all': 'ui-edit-replace-all',
  next: 'ui-find-next',
  previous: 'ui-find-previous',
  all: 'ui-edit-all',
  'match case': 'ui-edit-match-case',
  regexp: 'ui-edit-regexp',
  'by word': 'ui-edit-by-word',
  close: 'ui-find-close',
  'Go to line': 'ui-edit-go-to-line',
  go: 'ui-edit-go',
  'Control character': 'ui-edit-control-character',
};

/** Tab is left to the window, so that the keyboard can leave the editor. */
export function setUp(path: string): Extension {
  return [
    lineNumbers(),
    highlightSpecialChars(),
    highlightActiveLine(),
    history(),
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(classHighlighter),
    search({ top: true }),
    keymap.of([...searchKeymap, ...historyKeymap, ...defaultKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': path, 'data-view': '', tabindex: '0' }),
    // It adds a style sheet, which the content security policy takes only with this.
    EditorView.cspNonce.of(document.querySelector<HTMLElement>('meta[name=style-nonce]')?.nonce ?? ''),
    EditorState.phrases.of(Object.fromEntries(Object.entries(PHRASES).map(([text, id]) => [text, t(id)]))),
  ];
}

/** Loads the grammar for the file's name, if there is one. */
export async function colour(editor: EditorView, path: string): Promise<void> {
  const language = await LanguageDescription.matchFilename(languages, nameOf(path))?.load();
  if (language) editor.dispatch({ effects: StateEffect.appendConfig.of(language) });
}

/** The one change that turns a text into another. What lies outside it keeps the caret and the scrolling. */
export function difference(earlier: string, later: string): ChangeSpec {
  const shorter = Math.min(earlier.length, later.length);
  let [start, end] = [0, 0];
  while (start < shorter && earlier[start] === later[start]) start++;
  while (start + end < shorter && earlier.at(-1 - end) === later.at(-1 - end)) end++;
  return { from: start, to: earlier.length - end, insert: later.slice(start, later.length - end) };
}
