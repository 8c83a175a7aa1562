<!-- @component A document's pages, one below the other. Only those in sight are drawn. -->
<script lang="ts">
  import { Info } from 'lucide';
  import { tick, untrack } from 'svelte';
  import Icon from '../controls/Icon.svelte';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../lib/words.svelte';
  import { submitted } from '../lib/work.svelte';
  import type { FileView, Source } from '../protocol';
  import Page from './Page.svelte';
  import { selectedText, type Viewer } from './viewer.svelte';
  import { Zoom } from './zoom.svelte';
  import ZoomControls from './ZoomControls.svelte';

  const GAP = 16;
  const PIXELS_PER_POINT = 96 / 72;

  interface Props {
    source: Source;
    view: Extract<FileView, { type: 'pages' }>;
    viewer: Viewer;
    /** Stands in place of the page's number. */
    caption?: string;
  }

  const { source, view, viewer, caption }: Props = $props();
  let scroller: HTMLElement;
  let [roomX, roomY, scrolled] = $state([0, 0, 0]);
  const widest = $derived(view.sizes.reduce((most, [width]) => Math.max(most, width), 1));
  const zoom = new Zoom(() => Math.max(0.05, (roomX - 2 * GAP) / widest / PIXELS_PER_POINT));
  const scale = $derived(zoom.factor * PIXELS_PER_POINT);
  /** Where each page starts, and where the last one ends. */
  const tops = $derived(
    view.sizes.reduce(
      (all, [, height], index) => (all.push((all[index] ?? 0) + height * scale + GAP), all),
      [GAP],
    ),
  );
  const indexAt = (y: number) =>
    Math.min(
      view.sizes.length - 1,
      Math.max(
        0,
        tops.findLastIndex((top) => top - GAP <= y),
      ),
    );
  const first = $derived(indexAt(scrolled - roomY / 2));
  const last = $derived(indexAt(scrolled + roomY * 1.5));
  /** How far below the top of the pane one reads. */
  const eye = $derived(Math.min(scrolled, roomY / 3));
  /** The last pages cannot be scrolled to the top, so the page that was asked for counts while it is in sight. */
  let askedFor = $state<{ page: number; scrolled: number }>();
  const current = $derived(askedFor?.scrolled === scrolled ? askedFor.page : indexAt(scrolled + eye) + 1);
  const isMeasured = $derived(roomX > 0);

  async function goTo(page: number, area?: number[]) {
    await tick();
    const index = Math.min(view.sizes.length, Math.max(1, page)) - 1;
    const [top, [width, height] = [0, 0]] = [tops[index] ?? 0, view.sizes[index]];
    scroller.scrollTop = area ? top + (area[1] ?? 0) * height * scale - roomY / 3 : top - GAP;
    if (area) scroller.scrollLeft = (area[0] ?? 0) * width * scale - roomX / 2;
    scrolled = scroller.scrollTop;
    askedFor = { page: index + 1, scrolled };
  }

  $effect(() => {
    if (viewer.place?.type === 'page' && isMeasured)
      void goTo(
        viewer.place.page,
        untrack(() => viewer.hit?.areas[0]),
      );
  });

  // What is being read stays in place when the size changes.
  let drawnHeight = 0;
  $effect(() => {
    const height = tops.at(-1) ?? 0;
    if (drawnHeight > 0) scroller.scrollTop = untrack(() => ((scrolled + eye) * height) / drawnHeight - eye);
    drawnHeight = height;
  });

  function oncopy(event: ClipboardEvent) {
    const selection = getSelection();
    if (!selection?.rangeCount) return;
    event.preventDefault();
    event.clipboardData?.setData('text/plain', selectedText(selection));
  }

  let field: HTMLInputElement;

  function jump() {
    void goTo(Number.parseInt(field.value) || current);
    scroller.focus();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  bind:this={scroller}
  bind:clientWidth={roomX}
  bind:clientHeight={roomY}
  class="pages"
  role="group"
  tabindex="0"
  aria-label={source.path}
  data-view
  onscroll={() => (scrolled = scroller.scrollTop)}
  onwheel={zoom.onwheel}
  onkeydown={zoom.onkeydown}
  {oncopy}
>
  <div
    class="paper"
    style:width="{Math.floor(widest * scale)}px"
    style:height="{tops.at(-1)}px"
    style:--gap="{GAP}px"
  >
    {#each isMeasured ? view.sizes.slice(first, last + 1) : [] as [width, height], offset (first + offset)}
      <Page
        {source}
        {viewer}
        version={view.version}
        page={first + offset + 1}
        top={tops[first + offset] ?? 0}
        width={Math.floor(width * scale)}
        height={height * scale}
      />
    {/each}
  </div>
</div>
<div class="strip below">
  {#if caption}<p class="small muted">{caption}</p>{/if}
  <form class="row muted" hidden={caption !== undefined} onsubmit={submitted(jump)}>
    <input
      bind:this={field}
      class="input"
      inputmode="numeric"
      aria-label={t('ui-view-page')}
      value={current}
      onfocus={() => field.select()}
    />
    {t('ui-view-page-count', { count: view.sizes.length })}
  </form>
  {#if view.laid_out && !caption}
    <Menu label={t('ui-view-laid-out')}>
      {#snippet face()}<Icon icon={Info} />{/snippet}
      <p class="padded">{t('ui-view-laid-out')}</p>
    </Menu>
  {/if}
  <ZoomControls {zoom} />
</div>

<style>
  .pages {
    flex: 1;
    min-height: 0;
    overflow: auto scroll;
    outline-offset: -2px;
    background: var(--chosen);
  }

  .paper {
    position: relative;
    box-sizing: content-box;
    margin: auto;
    padding: 0 var(--gap);
  }

  input {
    width: 56px;
    min-height: 28px;
    padding: 2px 6px;
    color: var(--text);
    text-align: center;
  }
</style>
