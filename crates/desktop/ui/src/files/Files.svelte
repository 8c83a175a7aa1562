<!-- @component The folder's tree, or the files that match the filter. Only the lines in sight are drawn. -->
<script lang="ts">
  import { Ellipsis } from 'lucide';
  import { untrack } from 'svelte';
  import Empty from '../controls/Empty.svelte';
  import Icon from '../controls/Icon.svelte';
  import Menu from '../controls/Menu.svelte';
  import Note from '../controls/Note.svelte';
  import SearchField from '../controls/SearchField.svelte';
  import { ask } from '../lib/ask';
  import { arrowed, isCommand } from '../lib/keys';
  import { parentOf } from '../lib/paths';
  import { t } from '../lib/words.svelte';
  import { attempt, Query } from '../lib/work.svelte';
  import type { Entry } from '../protocol';
  import { layout } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import type { Tree } from '../state/tree.svelte';
  import { carry } from './carry';
  import FileActions from './FileActions.svelte';
  import FileRow from './FileRow.svelte';
  import { directoryOf } from './hand.svelte';
  import LastChange from './LastChange.svelte';
  import NameField from './NameField.svelte';

  const ROW = 27;
  const SPARE_ROWS = 6;
  const MOST_MATCHES = 100;

  const { tree }: { tree: Tree } = $props();
  const id = $props.id();
  let filter = $state('');
  let list = $state<HTMLElement>();
  let height = $state(0);
  let scrolled = $state(0);
  const { hand } = $derived(tree);
  let menu: { openAt: (x: number, y: number) => void };

  const matches = new Query(
    async () => (filter.trim() ? ask('find_files', { query: filter, limit: MOST_MATCHES }) : null),
    () => tree.revision,
  );
  const rows = $derived(matches.value?.map((entry) => ({ entry, depth: 0 })) ?? tree.rows);
  const at = $derived(Math.max(0, rows?.findIndex(({ entry }) => entry.path === hand.cursor) ?? 0));
  /** What the menu is about. Without a line, it is the folder itself. */
  const chosen = $derived(rows?.find(({ entry }) => entry.path === hand.cursor)?.entry);
  const renamed = $derived(hand.naming && 'entry' in hand.naming ? hand.naming.entry.path : undefined);
  const newIn = $derived(hand.naming && 'directory' in hand.naming ? hand.naming.directory : undefined);
  const first = $derived(Math.max(0, Math.floor(scrolled / ROW) - SPARE_ROWS));
  const last = $derived(first + Math.ceil(height / ROW) + 2 * SPARE_ROWS);

  async function choose(entry: Entry) {
    hand.cursor = entry.path;
    if (!entry.is_dir) layout.showFile(entry.path);
    else if (!filter) await tree.toggle(entry.path);
    else {
      await tree.reveal(entry.path);
      filter = '';
    }
  }

  function moveTo(index: number) {
    hand.cursor = rows?.[index]?.entry.path ?? hand.cursor;
    bringIntoSight(at);
  }

  function bringIntoSight(index: number) {
    list?.scrollTo({ top: Math.max((index + 1) * ROW - height, Math.min(scrolled, index * ROW)) });
  }

  // A file that was made, moved or renamed comes into sight, and so does the line for a new name.
  $effect(() => {
    const wanted = newIn ?? hand.cursor;
    if (newIn !== undefined) filter = '';
    if (wanted === undefined) return;
    untrack(() => {
      const index = rows?.findIndex(({ entry }) => entry.path === wanted) ?? -1;
      if (index >= 0 || newIn === '') bringIntoSight(newIn === undefined ? index : index + 1);
    });
  });

  function oncontextmenu(event: MouseEvent) {
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    hand.cursor = (event.target as Element).closest<HTMLElement>('[data-path]')?.dataset.path;
    menu.openAt(event.clientX, event.clientY);
  }

  /** Does what a key does to a file, and says whether it is such a key. */
  function act(event: KeyboardEvent, entry: Entry): boolean {
    if (event.key === 'F2') hand.naming = { entry };
    else if (event.key === 'Delete' || isCommand(event, 'backspace')) attempt(hand.trash(entry.path));
    else if (isCommand(event, 'x')) hand.cut = entry;
    else if (isCommand(event, 'v') && hand.cut) attempt(hand.move(hand.cut.path, directoryOf(entry)));
    else if (isCommand(event, 'z')) attempt(hand.undo());
    else if (event.key === 'Escape' && hand.cut) hand.cut = undefined;
    else if (event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey)) {
      hand.cursor = entry.path;
      const line = document.getElementById(`${id}-${at}`)?.getBoundingClientRect();
      menu.openAt((line?.left ?? 0) + 40, line?.bottom ?? 0);
    } else return false;
    return true;
  }

  /** The keys that the filter and the tree share. */
  function steer(event: KeyboardEvent) {
    const next = arrowed(event, at, rows?.length ?? 0);
    const entry = rows?.[at]?.entry;
    if (next !== undefined) moveTo(next);
    else if (event.key === 'Enter' && entry) attempt(choose(entry));
  }

  function onkeydown(event: KeyboardEvent) {
    const entry = rows?.[at]?.entry;
    if (!rows || !entry) return;
    // A key that is held down must not empty the folder.
    if (!event.repeat && act(event, entry)) return event.preventDefault();
    const unfolded = tree.isUnfolded(entry.path);
    if (event.key === 'Home') moveTo(0);
    else if (event.key === 'End') moveTo(rows.length - 1);
    else if (entry.is_dir && event.key === (unfolded ? 'ArrowLeft' : 'ArrowRight')) attempt(choose(entry));
    else if (event.key === 'ArrowRight' && unfolded) moveTo(at + 1);
    else if (event.key === 'ArrowLeft')
      moveTo(rows.findIndex((row) => row.entry.path === parentOf(entry.path)));
    else steer(event);
  }

  function startOver() {
    hand.cursor = undefined;
    list?.scrollTo({ top: 0 });
  }
</script>

{#snippet nameField(depth: number)}
  {#key hand.naming}
    {#if hand.naming}<NameField {hand} naming={hand.naming} {depth} onend={() => list?.focus()} />{/if}
  {/key}
{/snippet}

<div class="tools">
  <SearchField
    id="find-file"
    label={t('ui-find-file')}
    bind:value={filter}
    oninput={startOver}
    onkeydown={steer}
  />
  <Menu bind:this={menu} label={t('ui-file-actions')} width={330}>
    {#snippet face()}<Icon icon={Ellipsis} />{/snippet}
    <FileActions entry={chosen} {hand} />
  </Menu>
</div>
<Note text={matches.problem} />
<div class={['room', { target: hand.target === '' }]} role="presentation" data-directory="" {oncontextmenu}>
  {#if rows?.length === 0 && !hand.naming}
    <Empty text={filter ? t('ui-no-file-found') : t('ui-folder-empty')} />
  {/if}
  <div
    bind:this={list}
    bind:clientHeight={height}
    class={['tree', { filtered: filter }]}
    role="tree"
    tabindex="0"
    hidden={!rows?.length && !hand.naming}
    aria-label={t('ui-files')}
    aria-activedescendant={rows?.length && at >= first && at < last && !hand.naming
      ? `${id}-${at}`
      : undefined}
    {onkeydown}
    onscroll={({ currentTarget }) => (scrolled = currentTarget.scrollTop)}
  >
    <div
      style:height="{(rows?.length ?? 0) * ROW}px"
      style:padding-top="{first * ROW}px"
      style:--row="{ROW}px"
    >
      {#if newIn === ''}{@render nameField(0)}{/if}
      {#each rows?.slice(first, last) ?? [] as { entry, depth }, index (entry.path)}
        {#if entry.path === renamed}
          {@render nameField(depth)}
        {:else}
          <FileRow
            id="{id}-{first + index}"
            {entry}
            {depth}
            {hand}
            flat={Boolean(matches.value)}
            unfolded={tree.isUnfolded(entry.path)}
            atCursor={first + index === at}
            mark={session.chat?.markOf(entry.path)}
            onclick={() => attempt(choose(entry))}
            onpointerdown={(event) => list && carry(event, entry, list)}
          />
        {/if}
        {#if entry.path === newIn}{@render nameField(depth + 1)}{/if}
      {/each}
    </div>
  </div>
</div>
<LastChange {hand} />

<style>
  .tools {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
  }

  .room {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    border-radius: var(--radius);

    &.target {
      background: var(--accent-soft);
    }
  }

  /* What is being dragged. */
  :global(.badge.carried) {
    position: fixed;
    z-index: 20;
    top: 0;
    left: 0;
    background: var(--accent);
    color: var(--on-accent);
    pointer-events: none;
  }

  .tree {
    flex: 1;
    margin: 2px -8px 0;
    padding: 0 8px;
    overflow: hidden auto;
    outline: none;

    &:focus-visible {
      --cursor: var(--accent);
    }

    &.filtered:not(:focus-visible) {
      --cursor: var(--line-strong);
    }
  }
</style>
