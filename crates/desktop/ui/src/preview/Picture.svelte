<!-- @component A picture with zoom. As an `<img>`, an SVG runs no script and loads nothing. -->
<script lang="ts">
  import { FileQuestion } from 'lucide';
  import Empty from '../controls/Empty.svelte';
  import { t } from '../lib/words.svelte';
  import { Zoom } from './zoom.svelte';
  import ZoomControls from './ZoomControls.svelte';

  const MARGIN = 20;

  /** A drawing is as sharp at any size, so it may grow to fit. */
  const { src, name, isDrawing = false }: { src: string; name: string; isDrawing?: boolean } = $props();
  let [width, height, roomX, roomY] = $state([0, 0, 0, 0]);
  let broken = $state<string>();
  const zoom = new Zoom(() =>
    Math.min(isDrawing ? 4 : 1, (roomX - 2 * MARGIN) / (width || 1), (roomY - 2 * MARGIN) / (height || 1)),
  );
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class="room"
  role="group"
  tabindex="0"
  aria-label={name}
  data-view
  style:padding="{MARGIN}px"
  bind:offsetWidth={roomX}
  bind:offsetHeight={roomY}
  onwheel={zoom.onwheel}
  onkeydown={zoom.onkeydown}
>
  {#if broken === src}
    <Empty icon={FileQuestion} text={t('browse-damaged')} />
  {:else}
    <img
      {src}
      alt={name}
      style:width={width ? `${Math.floor(width * zoom.factor)}px` : undefined}
      onload={({ currentTarget: image }) => {
        // WebKit reports an SVG's size as it is drawn, so that is read from one that is not.
        const free = Object.assign(new Image(), { src: (image as HTMLImageElement).src });
        free.onload = () => ([width, height] = [free.naturalWidth || 300, free.naturalHeight || 150]);
      }}
      onerror={() => (broken = src)}
    />
  {/if}
</div>
<div class="strip below"><ZoomControls {zoom} /></div>

<style>
  .room {
    display: grid;
    flex: 1;
    min-height: 0;
    overflow: auto;
    outline-offset: -2px;
    background: var(--sunken);
  }

  /* Light in both themes, as most drawings are black on nothing. */
  img {
    margin: auto;
    background: repeating-conic-gradient(#e9e9e6 0 25%, #fff 0 50%) 0 0 / 16px 16px;
  }
</style>
