<!-- @component Paragraphs, headings, tables, lines, and a mail's head and attachments. -->
<script lang="ts">
  import { Paperclip } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import { formatSize, t } from '../lib/words.svelte';
  import type { Block, BlockKind } from '../protocol';
  import { layout } from '../state/layout.svelte';
  import { currentText } from './cells.svelte';
  import Runs from './Runs.svelte';

  interface Props {
    /** The file, into which the paths of its attachments lead. */
    path: string;
    blocks: Block[];
    /** The position of the block that was gone to. */
    target?: number;
    query?: string;
  }

  const { path, blocks, target = -1, query }: Props = $props();

  /** Each block by itself, but the rows of a table together. */
  const groups = $derived(
    blocks.reduce<[Block, ...Block[]][]>((all, block) => {
      const last = all.at(-1);
      if (block.kind.type === 'row' && last?.[0].kind.type === 'row') last.push(block);
      else all.push([block]);
      return all;
    }, []),
  );

  const marks = (block: Block) => ({ block: true, changed: block.changed, target: block === blocks[target] });
</script>

{#snippet text(block: Block, cell = 0)}<Runs runs={block.cells[cell] ?? []} {query} />{/snippet}

{#snippet drawn(block: Block, kind: BlockKind, group: Block[])}
  {#if kind.type === 'row'}
    <table>
      <tbody>
        {#each group as row (row)}
          <tr class={marks(row)}>
            {#each row.cells as cell, column (cell)}<td dir="auto">{@render text(row, column)}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {:else if kind.type === 'line'}
    <div class={['line mono', marks(block)]} data-line={kind.number}><span>{@render text(block)}</span></div>
  {:else if kind.type === 'heading'}
    <h3 class={marks(block)} data-level={kind.level} dir="auto">{@render text(block)}</h3>
  {:else if kind.type === 'page'}
    <p class={['page caption', marks(block)]}>{t('ui-view-page-number', { page: kind.page })}</p>
  {:else if kind.type === 'field'}
    <p class={['header', marks(block)]}>
      <span class="muted">{@render text(block)}</span><span>{@render text(block, 1)}</span>
    </p>
  {:else if kind.type === 'member'}
    <button
      class={['option', marks(block)]}
      onclick={() => layout.showFile(`${path}/${currentText(block.cells[0] ?? [])}`)}
    >
      <Icon icon={Paperclip} size={14} /><span class="grow clip">{@render text(block)}</span>
      <span class="small muted">{formatSize(kind.size)}</span>
    </button>
  {:else}
    <p class={marks(block)} dir="auto">{@render text(block)}</p>
  {/if}
{/snippet}

{#each groups as group (group[0])}{@render drawn(group[0], group[0].kind, group)}{/each}

<style>
  p,
  h3,
  td,
  .line span {
    overflow-wrap: anywhere;
    tab-size: 4;
    white-space: pre-wrap;
  }

  p {
    min-height: 0.6em;
    margin-bottom: 0.4em;
    line-height: 1.55;
  }

  h3 {
    margin: 1em 0 0.4em;
    line-height: 1.3;

    &[data-level='1'] {
      font-size: 1.35em;
    }

    &[data-level='2'] {
      font-size: 1.15em;
    }
  }

  table {
    width: 100%;
    margin: 0.5em 0 0.8em;
    border-collapse: collapse;
    font-size: 13px;
    font-variant-numeric: tabular-nums;
  }

  td {
    padding: 4px 8px;
    border: 1px solid var(--line-strong);
    overflow-wrap: break-word;
    vertical-align: top;
  }

  .page:not(:first-child) {
    margin-top: 1.6em;
    padding-top: 0.8em;
    border-top: 1px solid var(--line);
  }

  .header {
    display: grid;
    grid-template-columns: 84px 1fr;
    margin-bottom: 2px;
    font-size: 13.5px;
    white-space: normal;

    &:not(:has(+ .header)) {
      margin-bottom: 10px;
      padding-bottom: 10px;
      border-bottom: 1px solid var(--line);
    }
  }

  .option {
    margin-bottom: 4px;
    border: 1px solid var(--line);
  }

  .line {
    display: grid;
    grid-template-columns: 56px 1fr;
    min-height: 1.6em;

    &::before {
      padding-right: 14px;
      color: var(--muted);
      content: attr(data-line);
      text-align: right;
    }

    &.changed {
      box-shadow: inset 3px 0 var(--ask-line);
    }
  }

  .changed:not(.line) {
    box-shadow:
      -9px 0 var(--ground),
      -12px 0 var(--ask-line);
  }

  .target {
    background: var(--hover);
  }
</style>
