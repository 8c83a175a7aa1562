<!-- @component The menu for a line of the tree, or without one for the folder itself. -->
<script lang="ts">
  import {
    AtSign,
    ClipboardPaste,
    FilePlus,
    FolderPlus,
    Pencil,
    Scissors,
    Trash2,
    type IconNode,
  } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import { commandKeys } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Entry } from '../protocol';
  import { session } from '../state/session.svelte';
  import { directoryOf, type Hand } from './hand.svelte';
  import HandOn from './HandOn.svelte';

  const { entry, hand }: { entry: Entry | undefined; hand: Hand } = $props();
  const directory = $derived(directoryOf(entry));
  const { cut } = $derived(hand);
</script>

{#snippet option(icon: IconNode, label: string, act: () => unknown, keys = '')}
  <button class="option" onclick={() => attempt(Promise.resolve(act()))}>
    <Icon {icon} /><span class="grow clip">{label}</span><kbd aria-hidden="true">{keys}</kbd>
  </button>
{/snippet}

{#if entry}<p class="caption clip">{entry.name}</p>{/if}
{@render option(FilePlus, t('ui-file-new'), () => hand.beginNew(directory, false))}
{@render option(FolderPlus, t('ui-file-new-folder'), () => hand.beginNew(directory, true))}
{#if cut}
  {@render option(
    ClipboardPaste,
    t('ui-file-paste', { name: cut.name }),
    () => hand.move(cut.path, directory),
    commandKeys('v'),
  )}
{/if}
{#if entry}
  <hr />
  {@render option(AtSign, t('ui-mention'), () => session.chat?.mention(entry.path))}
  <HandOn path={entry.path} isDir={entry.is_dir} />
  <hr />
  {@render option(Pencil, t('ui-rename'), () => (hand.naming = { entry }), 'F2')}
  {@render option(Scissors, t('ui-file-cut'), () => (hand.cut = entry), commandKeys('x'))}
  {@render option(Trash2, t('ui-file-trash'), () => hand.trash(entry.path), t('ui-file-delete-key'))}
{/if}
