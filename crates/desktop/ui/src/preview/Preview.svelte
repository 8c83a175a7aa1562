<!-- @component A file of the folder, as it is now or as a turn has changed it. -->
<script lang="ts">
  import { AtSign, ChevronsLeft, ChevronsRight, Ellipsis, Search, TextQuote, X } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import Segments from '../controls/Segments.svelte';
  import HandOn from '../files/HandOn.svelte';
  import { focusComposer } from '../lib/focus';
  import { isCommand, keysOf, shortcutOf } from '../lib/keys';
  import { mentionOf, nameOf, parentOf } from '../lib/paths';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Source } from '../protocol';
  import { layout, PREVIEW_WIDTHS } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import Stage from './Stage.svelte';
  import { selectedText, Viewer } from './viewer.svelte';

  const SIDES = ['changes', 'before', 'after', 'now'] as const;

  // Another file gets a preview of its own.
  const path = layout.preview ?? '';
  const { turn, place } = layout.opening;
  let side = $state<(typeof SIDES)[number]>(turn === undefined ? 'now' : 'changes');
  let asText = $state(false);
  const source: Source = $derived({
    path,
    revision: turn === undefined || side === 'now' ? undefined : { turn, side },
    as_text: asText && side !== 'changes',
  });
  const viewer = $derived(new Viewer(source.revision ? undefined : place));
  const isWide = $derived(layout.kept.previewWidth >= PREVIEW_WIDTHS.widest);
  let body: HTMLElement;

  function showInChat() {
    layout.showChat();
    // In a narrow window, the chat takes the focus only once it is uncovered.
    setTimeout(focusComposer);
  }

  function nameInChat() {
    session.chat?.mention(path);
    showInChat();
  }

  async function quote() {
    const [draft, chosen] = [session.chat?.draft, viewer.quote];
    if (!draft || !chosen) return;
    const lines = (await chosen.text()).trimEnd().replaceAll(/^/gm, '> ');
    const heading = mentionOf(path) + (chosen.where ? ` (${chosen.where})` : '');
    draft.text = `${draft.text.trimEnd()}\n\n${heading}\n${lines}\n\n`.trimStart();
    viewer.quote = undefined;
    showInChat();
  }

  /** The grid and the editor keep track of their own selections. */
  function onselectionchange() {
    const selection = getSelection();
    const start = selection?.rangeCount ? selection.getRangeAt(0).startContainer.parentElement : null;
    if (!selection || body.querySelector('[data-own-selection]')) return;
    if (selection.isCollapsed || !start || !body.contains(start)) return void (viewer.quote = undefined);
    const { page, line } = start.closest<HTMLElement>('[data-page], [data-line]')?.dataset ?? {};
    const text = selectedText(selection);
    const where = page ? t('ui-view-at-page', { page }) : line && t('ui-view-at-line', { line });
    viewer.quote = text.trim() ? { where, text: () => text } : undefined;
  }

  /** The preview's own keys work from anywhere, also from the tree in which it was opened. */
  function onkeydowncapture(event: KeyboardEvent) {
    if (layout.settings || document.querySelector('dialog[open]')) return;
    if (isCommand(event, 'f')) viewer.searches++;
    else if (shortcutOf(event) === 'composer' && viewer.quote) attempt(quote());
    else if (isCommand(event, 'e')) body.querySelector<HTMLElement>('[data-view]')?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<svelte:document {onselectionchange} />
<svelte:window {onkeydowncapture} />

<header class="bar">
  <h2 class="grow clip" title={path}>{nameOf(path)} <span class="small muted">{parentOf(path)}</span></h2>
  {#if viewer.isSearchable}<IconButton
      icon={Search}
      label={t('ui-find')}
      onclick={() => viewer.searches++}
    />{/if}
  {#if session.chat}<IconButton icon={AtSign} label={t('ui-mention')} onclick={nameInChat} />{/if}
  {#if !layout.narrow}
    <IconButton
      icon={isWide ? ChevronsRight : ChevronsLeft}
      label={isWide ? t('ui-view-narrower') : t('ui-view-wider')}
      onclick={() => (layout.kept.previewWidth = isWide ? PREVIEW_WIDTHS.usual : PREVIEW_WIDTHS.widest)}
    />
  {/if}
  <Menu label={t('ui-file-actions')} width={270}>
    {#snippet face()}<Icon icon={Ellipsis} />{/snippet}
    <HandOn {path} />
  </Menu>
  <IconButton icon={X} label={t('ui-close-preview')} onclick={() => (layout.preview = undefined)} />
</header>
{#if turn !== undefined}
  <div class="strip">
    <Segments
      label={t('ui-review-sides')}
      values={SIDES}
      value={side}
      name={(one) => t(`ui-review-side-${one}`)}
      onchange={(one) => (side = one)}
    />
  </div>
{/if}
<div class="body" bind:this={body}>
  {#key viewer}<Stage {source} {viewer} bind:asText />{/key}
  {#if viewer.quote && session.chat}
    <button
      class="button quote"
      title={keysOf('composer')}
      onmousedown={(event) => event.preventDefault()}
      onclick={() => attempt(quote())}
    >
      <Icon icon={TextQuote} />{t('ui-view-quote')}
    </button>
  {/if}
</div>

<style>
  header {
    padding-left: 20px;
    border-bottom: 1px solid var(--line);
  }

  h2 span {
    margin-left: 4px;
    font-weight: 400;
  }

  .body {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .quote {
    position: absolute;
    z-index: 2;
    right: 20px;
    bottom: 56px;
    box-shadow: var(--shadow-high);
  }

  /* A row of controls above or below a view. */
  :global(aside .strip) {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 4px;
    align-items: center;
    min-height: 40px;
    padding: 4px 10px 4px 14px;
    border-bottom: 1px solid var(--line);
    font-size: 13px;
  }

  :global(aside .strip.below) {
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }
</style>
