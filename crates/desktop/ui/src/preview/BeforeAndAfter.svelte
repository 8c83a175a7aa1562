<!-- @component A picture before and after a change, side by side if there is room. -->
<script lang="ts">
  import Empty from '../controls/Empty.svelte';
  import Scroller from '../controls/Scroller.svelte';
  import { sourceOf } from '../lib/pictures';
  import { t } from '../lib/words.svelte';
  import type { Image } from '../protocol';

  const { before, after }: { before: Image | null; after: Image | null } = $props();
</script>

{#snippet side(image: Image | null, caption: string, otherwise: string)}
  <figure>
    <figcaption class="caption">{caption}</figcaption>
    {#if image}<img src={sourceOf(image)} alt={caption} />{:else}<Empty text={otherwise} />{/if}
  </figure>
{/snippet}

<Scroller label={t('ui-review-side-changes')} data-view>
  <div>
    {@render side(before, t('ui-review-side-before'), t('review-was-not-there'))}
    {@render side(after, t('ui-review-side-after'), t('review-is-gone'))}
  </div>
</Scroller>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
    gap: 20px;
    padding: 20px;
  }

  img {
    display: block;
    max-width: 100%;
    margin-top: 6px;
    border: 1px solid var(--line);
    background: repeating-conic-gradient(#e9e9e6 0 25%, #fff 0 50%) 0 0 / 16px 16px;
  }
</style>
