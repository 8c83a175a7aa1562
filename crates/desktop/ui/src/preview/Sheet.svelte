<!-- @component One sheet: the grid, the selection in it, and a bar with the formula or the whole text of one cell. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { isCommand } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { attempt, submitted } from '../lib/work.svelte';
  import type { SheetView } from '../protocol';
  import { asTabs, columnName, parseCell, type Cells, type Position } from './cells.svelte';
  import Grid from './Grid.svelte';
  import Runs from './Runs.svelte';
  import type { Viewer } from './viewer.svelte';

  /** How many rows the core hands out at once. */
  const MOST_ROWS = 10_000;

  /** A CSV file's one sheet has no `name`. */
  const { sheet, name, cells, viewer }: { sheet: SheetView; name: string; cells: Cells; viewer: Viewer } =
    $props();
  /** The selection reaches from the anchor to the cursor. */
  let anchor = $state.raw<Position>({ row: 0, column: 0 });
  let cursor = $state.raw<Position>({ row: 0, column: 0 });
  let grid: { rowsInSight: () => number; focus: () => void };
  let field: HTMLInputElement;
  const last = $derived({ row: Math.max(0, sheet.rows - 1), column: Math.max(0, sheet.widths.length - 1) });
  const area = $derived({
    top: Math.min(anchor.row, cursor.row),
    bottom: Math.max(anchor.row, cursor.row),
    left: Math.min(anchor.column, cursor.column),
    right: Math.max(anchor.column, cursor.column),
  });
  const cell = $derived(cells.at(cursor));

  /** In a review, removed rows stand among the others, so a row's number is not its position. */
  function nameOf(position: Position): string {
    const row = cells.rowAt(position);
    return columnName(position.column) + String(row ? (row.number ?? '') : position.row + 1);
  }

  function moveTo({ row, column }: Position, extending = false) {
    cursor = {
      row: Math.max(0, Math.min(row, last.row)),
      column: Math.max(0, Math.min(column, last.column)),
    };
    if (!extending) anchor = cursor;
  }

  function select(position: Position, extending: boolean) {
    moveTo(position, extending);
    const corners = [
      nameOf({ row: area.top, column: area.left }),
      nameOf({ row: area.bottom, column: area.right }),
    ];
    const range = corners[0] === corners[1] ? corners[0] : corners.join(':');
    viewer.quote = { where: [name, range].filter(Boolean).join('!'), text: selectedText };
  }

  async function selectedText(): Promise<string> {
    const size = { rows: area.bottom - area.top + 1, columns: area.right - area.left + 1 };
    if (size.rows > MOST_ROWS) throw new Error(t('ui-grid-too-many', { limit: MOST_ROWS }));
    return asTabs(await cells.fetch({ row: area.top, column: area.left }, size), area.left, size.columns);
  }

  $effect(() => {
    const { place } = viewer;
    if (place?.type === 'cell') untrack(() => moveTo(place));
    else if (place?.type === 'line') untrack(() => moveTo({ row: place.line - 1, column: 0 }));
  });

  function onkeydown(event: KeyboardEvent) {
    const isFar = event.ctrlKey || event.metaKey;
    const [step, page] = [isFar ? Infinity : 1, grid.rowsInSight()];
    const moves: Record<string, [number, number] | undefined> = {
      ArrowUp: [-step, 0],
      ArrowDown: [step, 0],
      ArrowLeft: [0, -step],
      ArrowRight: [0, step],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [isFar ? -Infinity : 0, -Infinity],
      End: [isFar ? Infinity : 0, Infinity],
    };
    const move = moves[event.key];
    if (move) {
      select({ row: cursor.row + move[0], column: cursor.column + move[1] }, event.shiftKey);
    } else if (isCommand(event, 'a')) {
      anchor = last;
      select({ row: 0, column: 0 }, true);
    } else if (isCommand(event, 'c')) {
      // The clipboard takes a promise, but only while the key is being handled.
      const text = selectedText().then((all) => new Blob([all], { type: 'text/plain' }));
      attempt(Promise.all([text, navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })])]));
    } else return;
    event.preventDefault();
  }

  function jump() {
    select(parseCell(field.value) ?? cursor, false);
    field.value = nameOf(cursor);
    grid.focus();
  }
</script>

<form class="strip" onsubmit={submitted(jump)}>
  <input
    bind:this={field}
    class="input"
    aria-label={t('ui-grid-go-to')}
    spellcheck="false"
    value={nameOf(cursor)}
    onfocus={() => field.select()}
  />
  <output class="grow verbatim">
    {#if cell?.formula.length}<code><Runs runs={cell.formula} /></code>{:else}<Runs
        runs={cell?.runs ?? []}
      />{/if}
  </output>
  {#if cell?.is_stale}<p>{t('ui-grid-stale')}</p>{/if}
</form>
<Grid bind:this={grid} {sheet} {cells} {cursor} {area} query={viewer.query} onselect={select} {onkeydown} />

<style>
  input {
    width: 92px;
    min-height: 28px;
    margin-right: 6px;
    padding: 2px 8px;
  }

  output {
    max-height: 120px;
    overflow-y: auto;
  }

  p {
    flex-basis: 100%;
    color: var(--ask);
  }
</style>
