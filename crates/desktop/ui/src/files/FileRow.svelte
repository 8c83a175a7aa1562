<!-- @component One line of the tree, with what the agent did there. -->
<script lang="ts">
  import { CircleDot, Eye, Lock, Pencil, type IconNode } from 'lucide';
  import Chevron from '../controls/Chevron.svelte';
  import Icon from '../controls/Icon.svelte';
  import { parentOf } from '../lib/paths';
  import { t } from '../lib/words.svelte';
  import type { Entry } from '../protocol';
  import type { Mark } from '../state/chat.svelte';
  import { layout } from '../state/layout.svelte';
  import { edits } from './edits.svelte';
  import { directoryOf, type Hand } from './hand.svelte';
  import { iconOf } from './icons';

  /** A shorter name needs no tooltip. */
  const SURELY_FITS = 22;

  interface Props {
    id: string;
    entry: Entry;
    depth: number;
    /** Whether it stands in a list of matches, where it has to name its directory. */
    flat: boolean;
    unfolded: boolean;
    atCursor: boolean;
    mark: Mark | undefined;
    hand: Hand;
    onclick: () => void;
    onpointerdown: (event: PointerEvent) => void;
  }

  const { id, entry, depth, flat, unfolded, atCursor, mark, hand, onclick, onpointerdown }: Props = $props();
  const folds = $derived(entry.is_dir && !flat);
</script>

{#snippet sign(icon: IconNode, label: string)}
  <span class="sign" role="img" aria-label={label} title={label}><Icon {icon} size={13} /></span>
{/snippet}

<!-- The tree keeps the focus, and handles the keys for all its lines. -->
<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
<div
  {id}
  class={[
    'option',
    {
      changed: mark === 'changed',
      atCursor,
      cut: hand.cut?.path === entry.path,
      target: hand.target === entry.path,
    },
  ]}
  role="treeitem"
  title={flat || entry.name.length + 2 * depth > SURELY_FITS ? entry.path : undefined}
  aria-level={depth + 1}
  aria-expanded={folds ? unfolded : undefined}
  aria-selected={layout.preview === entry.path}
  style:padding-left="{9 + depth * 14}px"
  data-path={entry.path}
  data-directory={directoryOf(entry)}
  {onclick}
  {onpointerdown}
>
  <span class="icon muted">
    {#if folds}<Chevron open={unfolded} />{:else}<Icon icon={iconOf(entry)} size={15} />{/if}
  </span>
  <span class="clip grow">
    {entry.name}
    {#if flat}<span class="small muted">{parentOf(entry.path)}</span>{/if}
  </span>
  {#if edits.of(entry.path)}{@render sign(CircleDot, t('ui-file-unsaved'))}{/if}
  {#if entry.guarded}{@render sign(Lock, t('ui-mark-guarded'))}{/if}
  {#if mark}{@render sign(mark === 'read' ? Eye : Pencil, t(`ui-mark-${mark}`))}{/if}
</div>

<style>
  .option {
    height: var(--row);
    min-height: 0;
    padding-block: 0;
    border-radius: 6px;
    font-size: 13px;
    -webkit-user-select: none;
    user-select: none;
  }

  .atCursor {
    outline: 2px solid var(--cursor, transparent);
  }

  .cut {
    color: var(--muted);
    font-style: italic;
  }

  .option.target {
    outline: 2px solid var(--accent);
    background: var(--accent-soft);
  }

  .icon {
    display: grid;
    place-items: center;
    width: 16px;
  }

  .sign {
    color: var(--muted);
  }

  .changed,
  .changed .sign {
    color: var(--accent);
    font-weight: 550;
  }
</style>
