<!-- @component A line of the tree in which a name is typed. Enter gives the name; Escape and leaving do not. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '../lib/ask';
  import { isSend } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { toasts } from '../lib/work.svelte';
  import type { Hand, Naming } from './hand.svelte';

  const props: { hand: Hand; naming: Naming; depth: number; onend: () => void } = $props();
  const { hand, naming, onend } = untrack(() => ({ ...props }));
  const earlier = 'entry' in naming ? naming.entry.name : '';
  let name = $state(earlier);
  let isBusy = false;

  function end() {
    hand.naming = undefined;
    onend();
  }

  async function submit() {
    isBusy = true;
    try {
      if (name.trim() !== '' && name !== earlier) await hand.giveName(naming, name);
      end();
    } catch (error) {
      toasts.add(messageOf(error));
    }
    isBusy = false;
  }

  function onkeydown(event: KeyboardEvent) {
    event.stopPropagation();
    if (event.key === 'Escape') end();
    else if (isSend(event) && !isBusy) void submit();
  }

  /** The menu that led here gives the focus back first. */
  function takeFocus(field: HTMLInputElement) {
    setTimeout(() => {
      const dot = 'entry' in naming && !naming.entry.is_dir ? earlier.lastIndexOf('.') : -1;
      field.focus();
      field.setSelectionRange(0, dot > 0 ? dot : earlier.length);
    });
  }

  function onblur() {
    // The system's dialog, or another window, takes the focus only for a while.
    if (!isBusy && document.hasFocus()) setTimeout(() => hand.naming === naming && (hand.naming = undefined));
  }
</script>

<div role="treeitem" aria-selected="false" style:padding-left="{24 + props.depth * 14}px">
  <input
    class="input"
    aria-label={t('ui-file-name')}
    placeholder={'entry' in naming ? '' : naming.isDir ? t('ui-file-new-folder') : t('ui-file-new')}
    spellcheck="false"
    bind:value={name}
    {onkeydown}
    {onblur}
    {@attach takeFocus}
  />
</div>

<style>
  input {
    display: block;
    width: 100%;
    height: var(--row);
    min-height: 0;
    font-size: 13px;
  }
</style>
