<!-- @component A text file: in the editor, or as the Markdown or the drawing that it is. It saves the edits. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import CopyButton from '../controls/CopyButton.svelte';
  import Note from '../controls/Note.svelte';
  import Scroller from '../controls/Scroller.svelte';
  import Segments from '../controls/Segments.svelte';
  import { edits } from '../files/edits.svelte';
  import { ask } from '../lib/ask';
  import { catchFocus } from '../lib/focus';
  import { isCommand } from '../lib/keys';
  import { nameOf, parentOf } from '../lib/paths';
  import { t } from '../lib/words.svelte';
  import { Action } from '../lib/work.svelte';
  import type { FileView, Source } from '../protocol';
  import { layout } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import Markdown from '../text/Markdown.svelte';
  import Picture from './Picture.svelte';
  import type { Viewer } from './viewer.svelte';

  interface Props {
    source: Source;
    view: Extract<FileView, { type: 'text' }>;
    viewer: Viewer;
  }

  const { source, view, viewer }: Props = $props();
  const { path } = untrack(() => source);
  const isEditable = $derived(!source.revision && !view.cut);
  /** The file on the disk: as it was read, or as it has been saved since. */
  let stored = $derived({ text: view.text, version: view.version });
  const edit = $derived(isEditable ? edits.of(path) : undefined);
  const text = $derived(edit?.text ?? stored.text);
  let wantsEditor = $state(
    untrack(() => view.text === '' || edit !== undefined || viewer.place !== undefined),
  );
  const showsEditor = $derived(view.kind === 'plain' || wantsEditor || viewer.searches > 0);
  const saving = new Action();
  /** The version of which saving has found that it is no longer the file's. */
  let outdated = $state<string>();
  const hasConflict = $derived(
    edit && !saving.busy && (edit.version !== stored.version || edit.version === outdated),
  );
  let unencodable = $state<{ why: string; asCopy: boolean }>();

  function onchange(changed: string) {
    const version = edit?.version ?? stored.version;
    edits.set(path, changed === stored.text ? undefined : { text: changed, version });
    unencodable = undefined;
  }

  function discard() {
    edits.set(path, undefined);
    unencodable = undefined;
    catchFocus(() => document.querySelector('aside [data-view]'));
  }

  async function save(asCopy: boolean, asUtf8: boolean) {
    const saved = edit;
    if (!saved) return;
    unencodable = undefined;
    const reply = await ask('save_file', { path, ...saved, as_copy: asCopy, as_utf8: asUtf8 });
    if (reply.type === 'conflict') outdated = saved.version;
    else if (reply.type === 'unencodable') unencodable = { why: reply.why, asCopy };
    else {
      const [savedAs = path] = reply.change.paths;
      // What was typed meanwhile is an edit of the file that has just been written.
      const now = edits.of(path)?.text ?? saved.text;
      if (savedAs === path) stored = { text: saved.text, version: reply.version };
      edits.set(path, undefined);
      edits.set(savedAs, now === saved.text ? undefined : { text: now, version: reply.version });
      session.tree.hand.note(reply.change);
      if (savedAs !== path) layout.showFile(savedAs);
      catchFocus(() => document.querySelector('aside [data-view]'));
    }
  }

  const trySave = (asCopy = false, asUtf8 = false) => saving.run(() => save(asCopy, asUtf8));

  function onkeydown(event: KeyboardEvent) {
    if (!isCommand(event, 's') || layout.settings) return;
    event.preventDefault();
    void trySave();
  }

  function show(form: string) {
    [wantsEditor, viewer.searches, viewer.quote] = [form === 'editor', 0, undefined];
  }
</script>

<svelte:window {onkeydown} />

{#if view.kind !== 'plain'}
  <div class="strip">
    <Segments
      label={t('ui-view-as')}
      values={['formatted', 'editor']}
      value={showsEditor ? 'editor' : 'formatted'}
      name={(form) =>
        t(form === 'formatted' ? 'ui-view-formatted' : isEditable ? 'ui-view-edit' : 'ui-view-text')}
      onchange={show}
    />
  </div>
{/if}
{#if showsEditor}
  {#await import('./Editor.svelte')}
    <div class="grow"></div>
  {:then { default: Editor }}
    <Editor {path} {text} readOnly={!isEditable} {viewer} {onchange} />
  {/await}
{:else if view.kind === 'svg'}
  <Picture src="data:image/svg+xml;charset=utf-8,{encodeURIComponent(text)}" name={nameOf(path)} isDrawing />
{:else}
  <Scroller label={path} data-view>
    <article><Markdown {text} base={parentOf(path)} piecewise /></article>
  </Scroller>
{/if}
{#if hasConflict || unencodable || saving.problem}
  <div class="padded stack">
    <Note text={saving.problem} />
    {#if unencodable}
      <Note level="warning" text={unencodable.why}>
        <button class="link" onclick={() => trySave(unencodable?.asCopy, true)}>{t('ui-edit-as-utf8')}</button
        >
      </Note>
    {:else if hasConflict}
      <Note level="warning" text={t('ui-edit-conflict')} />
    {/if}
  </div>
{/if}
{#if showsEditor || view.kind !== 'svg' || edit}
  <div class="strip below">
    <span class="grow muted"
      >{view.cut ? t('ui-preview-cut') : edit ? t('ui-file-unsaved') : view.encoding}</span
    >
    {#if hasConflict}
      <button class="button quiet" onclick={discard}>{t('ui-edit-reload')}</button>
      <button class="button primary" onclick={() => trySave(true)}>{t('ui-edit-save-copy')}</button>
    {:else if edit}
      <button class="button quiet" onclick={discard}>{t('ui-edit-discard')}</button>
      <button class="button primary" onclick={() => trySave()}>{t('ui-save')}</button>
    {:else}
      <CopyButton {text} />
    {/if}
  </div>
{/if}

<style>
  article {
    --prose: 14px;
    max-width: 780px;
    margin: auto;
    padding: 20px;
  }

  .primary {
    min-height: 28px;
  }
</style>
