<!-- @component CodeMirror, which is large, and so is loaded when the first text is shown. -->
<script lang="ts">
  import { openSearchPanel } from '@codemirror/search';
  import { EditorState } from '@codemirror/state';
  import { EditorView, type ViewUpdate } from '@codemirror/view';
  import { untrack } from 'svelte';
  import { t } from '../lib/words.svelte';
  import { colour, difference, setUp } from './editor';
  import './editor.css';
  import type { Viewer } from './viewer.svelte';

  interface Props {
    path: string;
    text: string;
    readOnly: boolean;
    viewer: Viewer;
    onchange: (text: string) => void;
  }

  const { path, text, readOnly, viewer, onchange }: Props = $props();
  let editor = $state.raw<EditorView>();
  /** What the editor holds, so that its own changes are not put into it again. */
  let held = '';

  function onupdate({ docChanged, selectionSet, state, transactions }: ViewUpdate) {
    if (docChanged && !transactions.some((one) => one.isUserEvent('load')))
      onchange((held = state.doc.toString()));
    if (!docChanged && !selectionSet) return;
    const { from, to, empty } = state.selection.main;
    const where = t('ui-view-at-line', { line: String(state.doc.lineAt(from).number) });
    viewer.quote = empty ? undefined : { where, text: () => state.sliceDoc(from, to) };
  }

  function mount(parent: HTMLElement) {
    held = untrack(() => text);
    const extensions = [
      setUp(path),
      EditorState.readOnly.of(readOnly),
      EditorView.updateListener.of(onupdate),
    ];
    const made = new EditorView({ parent, doc: held, extensions });
    void colour(made, path);
    // An empty file is there to be written.
    if (held === '' && !readOnly) made.focus();
    editor = made;
    return () => made.destroy();
  }

  $effect(() => {
    if (text === held || !editor) return;
    const changes = difference(held, (held = text));
    untrack(() => editor?.dispatch({ changes, userEvent: 'load' }));
  });

  $effect(() => {
    if (viewer.place?.type !== 'line' || !editor) return;
    const { doc } = editor.state;
    const { from } = doc.line(Math.max(1, Math.min(viewer.place.line, doc.lines)));
    const effects = EditorView.scrollIntoView(from, { y: 'center' });
    untrack(() => editor?.dispatch({ selection: { anchor: from }, effects }));
  });

  $effect(() => {
    const shown = editor;
    if (viewer.searches > 0 && shown) untrack(() => openSearchPanel(shown));
  });
</script>

<div class="editor" data-own-selection {@attach mount}></div>
