<!-- @component The cells of a CSV file. Its first row is taken for the headings. -->
<script lang="ts">
  import Pieces from '../controls/Pieces.svelte';

  const { rows }: { rows: string[][] } = $props();
  const isNumber = (cell = '') => /^[-+−]?[€$£]?\s?\d[\d.,\s]*[%€$£]?$/.test(cell);
</script>

<Pieces total={rows.length} step={60}>
  {#snippet children(count)}
    <table>
      <thead>
        <tr>
          {#each rows[0] ?? [] as cell, column (column)}
            <th class={['clip', { number: isNumber(rows[1]?.[column]) }]} title={cell}>{cell}</th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each rows.slice(1, count) as row, index (index)}
          <tr>
            {#each row as cell, column (column)}
              <td class={['clip', { number: isNumber(cell) }]} title={cell}>{cell}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {/snippet}
</Pieces>

<style>
  table {
    min-width: 100%;
    border-spacing: 0;
    font-size: 13px;
  }

  th,
  td {
    max-width: 320px;
    padding: 6px 10px;
    border-bottom: 1px solid var(--line);
    text-align: start;

    &:first-child {
      padding-left: 20px;
    }

    &:last-child {
      padding-right: 20px;
    }
  }

  th {
    position: sticky;
    top: 0;
    background: var(--sunken);
    font-weight: 600;
  }

  .number {
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
</style>
