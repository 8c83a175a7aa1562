<!-- @component Running text: a letter, a mail, or the lines of a review. A long one is drawn as it comes into sight. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import Empty from '../controls/Empty.svelte';
  import Scroller from '../controls/Scroller.svelte';
  import { inSight } from '../lib/sight';
  import { t } from '../lib/words.svelte';
  import type { Block, FilePlace, FileView } from '../protocol';
  import Blocks from './Blocks.svelte';
  import type { Viewer } from './viewer.svelte';

  const CHUNK = 150;
  const GUESSED_HEIGHT = 22;

  const { path, view, viewer }: { path: string; view: Extract<FileView, { type: 'flow' }>; viewer: Viewer } =
    $props();
  const starts = $derived(
    Array.from({ length: Math.ceil(view.blocks.length / CHUNK) }, (_, chunk) => chunk * CHUNK),
  );
  const drawn = new SvelteSet([0]);
  const target = $derived(viewer.place ? indexOf(viewer.place, view.blocks) : -1);
  let article: HTMLElement;

  function indexOf(place: FilePlace, blocks: Block[]): number {
    if (place.type === 'block') return place.block;
    return blocks.findIndex(({ kind }) =>
      place.type === 'page'
        ? kind.type === 'page' && kind.page === place.page
        : place.type === 'line' && kind.type === 'line' && kind.number === place.line,
    );
  }

  // Changed blocks that follow each other are one change.
  $effect(() => {
    const begins = (block: number) => view.blocks[block]?.changed && !view.blocks[block - 1]?.changed;
    viewer.changes = [...view.blocks.keys()].filter(begins).map((block) => ({ type: 'block', block }));
  });

  $effect(() => {
    if (!viewer.place || target < 0) return;
    // With the one above it, which would otherwise push it away on coming into sight.
    const start = target - (target % CHUNK);
    drawn.add(start).add(start - CHUNK);
    void tick().then(() => article.querySelector('.target')?.scrollIntoView({ block: 'center' }));
  });
</script>

<Scroller label={path} data-view>
  <article bind:this={article} class={{ lines: view.blocks[0]?.kind.type === 'line' }}>
    {#each starts as start (start)}
      {#if drawn.has(start)}
        <Blocks
          {path}
          blocks={view.blocks.slice(start, start + CHUNK)}
          target={target - start}
          query={viewer.query}
        />
      {:else}
        <div
          style:height="{Math.min(CHUNK, view.blocks.length - start) * GUESSED_HEIGHT}px"
          {@attach inSight(() => drawn.add(start))}
        ></div>
      {/if}
    {/each}
    {#if view.cut}<Empty text={t('ui-preview-cut')} />{/if}
  </article>
</Scroller>

<style>
  article {
    max-width: 780px;
    margin: auto;
    padding: 20px 24px 40px;
  }

  .lines {
    max-width: none;
    padding: 12px 12px 40px 0;
  }
</style>
