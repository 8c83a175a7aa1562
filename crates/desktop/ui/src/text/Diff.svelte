<!-- @component A file's change, line by line. Lines wrap, so that nothing lies out of sight to the side. -->
<script lang="ts">
  import { extensionOf } from '../lib/paths';
  import { t } from '../lib/words.svelte';
  import type { FileDiff } from '../protocol';
  import DocumentLine from './DocumentLine.svelte';
  import { changedParts } from './marks';

  const FIRST_LINES = 16;
  const FURTHER_LINES = 1000;
  const SIGNS = { same: '', added: '+', removed: '−' };
  const TAGS = { same: 'span', added: 'ins', removed: 'del' };
  /** Their diff is of their text, whose lines are paragraphs and have no numbers that a reader would know. */
  const DOCUMENTS = /^(do[ct][xm]|p(pt|ot|ps)[xm]|xl[st][xm]|od[tps]|pdf)$/;
  /** In that text, it follows a table's first row. */
  const RULE = /^\|( --- \|)+$/;

  const { diff }: { diff: FileDiff } = $props();
  const isDocument = $derived(DOCUMENTS.test(extensionOf(diff.path)));
  const lines = $derived(
    diff.hunks.flatMap((hunk, number) =>
      hunk.lines.map((line, index) => ({ line, gap: number > 0 && index === 0 })),
    ),
  );
  let limit = $state(FIRST_LINES);
  // A few more lines take less room than the button that would reveal them.
  const shown = $derived(lines.length < limit + 5 ? lines : lines.slice(0, limit));
  const parts = $derived(changedParts(shown.map(({ line }) => line)));
</script>

<div class={['lines', isDocument ? 'document' : 'mono']}>
  {#each shown as { line, gap }, index (index)}
    {#if isDocument && RULE.test(line.text)}
      <div class="rule"></div>
    {:else}
      <div class={['line', line.kind, { gap }]}>
        {#if !isDocument}<span class="number" aria-hidden="true">{line.new ?? line.old}</span>{/if}
        <span class="sign">{SIGNS[line.kind]}</span>
        <svelte:element this={TAGS[line.kind]} class="text verbatim"
          >{#if isDocument}<DocumentLine
              parts={parts[index] ?? [line.text, '', '']}
            />{:else if parts[index]}{parts[index][0]}<mark>{parts[index][1]}</mark>{parts[
              index
            ][2]}{:else}{line.text}{/if}</svelte:element
        >
      </div>
    {/if}
  {:else}
    <p class="none small muted">
      {diff.from === undefined ? t('ui-diff-none') : t('ui-diff-moved', { from: diff.from })}
    </p>
  {/each}
</div>
{#if shown.length < lines.length}
  <button class="more small" data-unfolds onclick={() => (limit += FURTHER_LINES)}>
    {t('ui-diff-more', { count: lines.length - shown.length })}
  </button>
{/if}

<style>
  .line :global(mark) {
    border-radius: 2px;
    background: color-mix(in srgb, var(--good) 22%, transparent);
    color: inherit;
  }

  .line.removed :global(mark) {
    background: color-mix(in srgb, var(--danger) 20%, transparent);
  }

  .line {
    display: grid;
    grid-template-columns: minmax(42px, auto) 24px minmax(0, 1fr);
    padding: 0.5px 12px 0.5px 0;
  }

  .document {
    font-size: 13.5px;

    .line {
      grid-template-columns: 30px minmax(0, 1fr);
      padding-block: 2px;
    }
  }

  .rule {
    border-top: 1px solid var(--line-strong);
  }

  .gap {
    border-top: 1px dashed var(--edge);
  }

  .added {
    --tone: var(--good);
    background: var(--good-soft);
  }

  .removed {
    --tone: var(--danger);
    background: var(--danger-soft);
  }

  .number,
  .sign {
    color: var(--tone, var(--muted));
    text-align: center;
    -webkit-user-select: none;
    user-select: none;
  }

  .number {
    text-align: right;
  }

  .text {
    text-decoration: none;
  }

  .none {
    padding: 8px 12px;
    font-family: var(--sans);
  }
</style>
