<!-- @component One line of a document's text in a diff: a paragraph, a heading or the row of a table. -->
<script lang="ts">
  import { cellsOf, type Parts } from './marks';

  const { parts }: { parts: Parts } = $props();
  const line = $derived(parts.join(''));
  const cells = $derived(cellsOf(parts));
  /** They stay in sight, as a paragraph may begin with the same signs. */
  const signs = $derived(/^#{1,6} /.exec(parts[0])?.[0] ?? '');
</script>

{#snippet marked([before, changed, after]: Parts)}{before}{#if changed}<mark>{changed}</mark
    >{/if}{after}{/snippet}

{#if cells}
  <span class="cells">
    {#each cells as cell, column (column)}<span dir="auto">{@render marked(cell)}</span>{/each}
  </span>
{:else}
  <span class={{ heading: /^#{1,6} /.test(line) }} dir="auto"
    ><span class="signs">{signs}</span>{@render marked([
      parts[0].slice(signs.length),
      parts[1],
      parts[2],
    ])}</span
  >
{/if}

<style>
  .heading {
    font-weight: 600;
  }

  .signs {
    color: var(--muted);
    font-size: 0.8em;
    font-weight: 400;
  }

  .cells {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    border-left: 1px solid var(--line-strong);

    > span {
      padding: 0 7px;
      border-right: 1px solid var(--line-strong);
    }
  }
</style>
