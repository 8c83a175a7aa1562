<!-- @component The cells in sight. They stay in place while an empty area of the sheet's size scrolls beneath them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { t } from '../lib/words.svelte';
  import type { GridCell, SheetView } from '../protocol';
  import { columnName, type Cells, type Position } from './cells.svelte';
  import Runs from './Runs.svelte';

  const ROW = 26;
  const CHARACTER = 7.6;
  const PADDING = 16;
  /** Empty columns after the last, into which text can spill. */
  const SPARE_COLUMNS = 12;
  /** A web view cannot scroll much further. In a longer sheet, a row takes less of the way. */
  const LONGEST = 16e6;

  interface Props {
    sheet: SheetView;
    cells: Cells;
    cursor: Position;
    area: { top: number; bottom: number; left: number; right: number };
    query: string;
    onselect: (position: Position, extending: boolean) => void;
    onkeydown: (event: KeyboardEvent) => void;
  }

  const { sheet, cells, cursor, area, query, onselect, onkeydown }: Props = $props();
  const id = $props.id();
  let scroller: HTMLElement;
  let [roomX, roomY, scrolledX, scrolledY] = $state([0, 0, 0, 0]);
  const gutter = $derived(Math.max(3, String(sheet.rows).length) * 8 + PADDING);
  /** Where each column starts, and where the last one ends. */
  const lefts = $derived(
    [...sheet.widths, ...Array<number>(SPARE_COLUMNS).fill(8)].reduce(
      (all, width, column) => (all.push((all[column] ?? 0) + Math.round(width * CHARACTER) + PADDING), all),
      [0],
    ),
  );
  const leftOf = (column: number) => lefts[Math.min(column, lefts.length - 1)] ?? 0;
  const columnAt = (x: number) =>
    Math.min(
      lefts.length - 2,
      Math.max(
        0,
        lefts.findLastIndex((left) => left <= x),
      ),
    );
  const pitch = $derived(Math.min(ROW, LONGEST / sheet.rows));
  const whole = $derived(Math.max(1, Math.floor(roomY / ROW) - 1));
  const top = $derived(Math.round(scrolledY / pitch));
  const rows = $derived(Array.from({ length: whole + 1 }, (_, offset) => top + offset));
  const [left, right] = $derived([columnAt(scrolledX), columnAt(scrolledX + roomX)]);
  const columns = $derived(Array.from({ length: right - left + 1 }, (_, offset) => left + offset));
  const isMeasured = $derived(roomY > 0);

  export const rowsInSight = () => whole;
  export const focus = () => scroller.focus();

  $effect(() => {
    const corners = [top, top + whole].flatMap((row) => [left, right].map((column) => ({ row, column })));
    const [wanted, from] = [[...corners, cursor], cells];
    // While the bar is dragged, the rows that fly past are not fetched.
    const timer = setTimeout(() => from.want(wanted), 15);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    const { row, column } = cursor;
    if (isMeasured) untrack(() => bringIntoSight(row, column));
  });

  function bringIntoSight(row: number, column: number) {
    const isFar = row < top - whole || row > top + 2 * whole;
    const newTop = isFar ? row - Math.floor(whole / 2) : Math.min(row, Math.max(top, row - whole + 1));
    scroller.scrollTop = newTop * pitch;
    scroller.scrollLeft = Math.min(leftOf(column), Math.max(scrolledX, leftOf(column + 1) + gutter - roomX));
  }

  /** The room for a cell's text, which as in a spreadsheet reaches over empty neighbours. */
  function reach(row: number, column: number): number {
    const next = cells.rowAt({ row, column })?.cells.find((cell) => cell.column > column);
    return leftOf(next?.column ?? Infinity) - leftOf(column);
  }

  /** In a review, a row that was removed has none, and the number of any other is not its position. */
  function numberOf(row: number): number | string {
    const found = cells.rowAt({ row, column: left });
    if (found) return found.number ?? '−';
    return sheet.changes.length > 0 ? '' : row + 1;
  }

  function point(event: MouseEvent, extending: boolean) {
    const { row, column } = (event.target as Element).closest<HTMLElement>('[role=gridcell]')?.dataset ?? {};
    if (event.buttons === 1 && row && column)
      onselect({ row: Number(row), column: Number(column) }, extending);
  }

  const isSelected = (row: number, column: number) =>
    row >= area.top && row <= area.bottom && column >= area.left && column <= area.right;
  const showsCursor = $derived(rows.includes(cursor.row) && columns.includes(cursor.column));
</script>

{#snippet gridCell(row: number, column: number, cell: GridCell | undefined)}
  <div
    id="{id}-{row}-{column}"
    role="gridcell"
    class={{ changed: cell?.changed, cursor: row === cursor.row && column === cursor.column }}
    aria-selected={isSelected(row, column)}
    data-row={row}
    data-column={column}
    style:left="{gutter + leftOf(column) - scrolledX}px"
    style:width="{leftOf(column + 1) - leftOf(column)}px"
  >
    {#if cell}
      <span
        class={['clip', { amount: cell.is_number, stale: cell.is_stale }]}
        style:max-width={cell.is_number ? undefined : `${reach(row, column)}px`}
        ><Runs runs={cell.runs.length > 0 ? cell.runs : cell.is_stale ? cell.formula : []} {query} /></span
      >
    {/if}
  </div>
{/snippet}

<!-- svelte-ignore a11y_mouse_events_have_key_events -->
<div
  bind:this={scroller}
  bind:clientWidth={roomX}
  bind:clientHeight={roomY}
  class="scroller"
  role="grid"
  tabindex="0"
  aria-label={t('ui-view-table')}
  aria-readonly="true"
  aria-multiselectable="true"
  aria-rowcount={Math.max(sheet.rows, top + whole + 1) + 1}
  aria-activedescendant={showsCursor ? `${id}-${cursor.row}-${cursor.column}` : undefined}
  data-view
  data-own-selection
  style:--row="{ROW}px"
  style:--gutter="{gutter}px"
  onscroll={() => ([scrolledX, scrolledY] = [scroller.scrollLeft, scroller.scrollTop])}
  onmousedown={(event) => point(event, event.shiftKey)}
  onmouseover={(event) => point(event, true)}
  {onkeydown}
>
  <div
    style:width="{gutter + leftOf(sheet.widths.length + 2)}px"
    style:height="{Math.max(0, sheet.rows - whole) * pitch + roomY}px"
  >
    <div class="window" style:width="{roomX}px" style:height="{roomY}px">
      <div role="row" aria-rowindex={1}>
        <div role="columnheader" class="number"><span class="for-readers">#</span></div>
        {#each columns as column (column)}
          <div
            role="columnheader"
            class={{ within: column >= area.left && column <= area.right }}
            style:left="{gutter + leftOf(column) - scrolledX}px"
            style:width="{leftOf(column + 1) - leftOf(column)}px"
          >
            {columnName(column)}
          </div>
        {/each}
      </div>
      {#each rows as row (row)}
        <div role="row" aria-rowindex={row + 2}>
          <div role="rowheader" class={['number', { within: row >= area.top && row <= area.bottom }]}>
            {numberOf(row)}
          </div>
          {#each columns as column (column)}
            {@render gridCell(row, column, cells.at({ row, column }))}
          {/each}
        </div>
      {/each}
    </div>
  </div>
</div>

<style>
  .scroller {
    flex: 1;
    min-height: 0;
    overflow: scroll;
    outline: none;
    cursor: cell;
    font-size: 13px;
    font-variant-numeric: tabular-nums;
    -webkit-user-select: none;
    user-select: none;

    > div {
      min-width: 100%;
    }
  }

  .window {
    position: sticky;
    top: 0;
    left: 0;
    overflow: hidden;
  }

  [role='row'] {
    position: relative;
    height: var(--row);
    line-height: calc(var(--row) - 1px);

    > div {
      position: absolute;
      height: 100%;
      border: solid var(--line);
      border-width: 0 1px 1px 0;
    }
  }

  [role='columnheader'],
  [role='rowheader'] {
    background: var(--side);
    color: var(--muted);
    font-size: 12px;
    text-align: center;

    &.within {
      background: var(--accent-soft);
      color: var(--accent);
    }
  }

  .number {
    z-index: 2;
    width: var(--gutter);
  }

  .changed {
    background: var(--ask-soft);
  }

  [aria-selected='true']:not(.cursor) {
    background: var(--accent-soft);
  }

  .cursor {
    box-shadow: inset 0 0 0 2px var(--edge);
  }

  .scroller:focus .cursor {
    box-shadow: inset 0 0 0 2px var(--accent);
  }

  .clip {
    position: absolute;
    z-index: 1;
    padding: 0 7px;
    pointer-events: none;
  }

  .amount {
    width: 100%;
    text-align: right;
  }

  .stale {
    color: var(--ask);
    font-style: italic;
  }
</style>
