<!-- @component One page: its picture, its words unseen on top so that they can be selected, and the matches. -->
<script lang="ts" module>
  const ruler = document.createElement('canvas').getContext('2d');
  if (ruler) ruler.font = '100px "Inter Variable"';
</script>

<script lang="ts">
  import Note from '../controls/Note.svelte';
  import { ask, messageOf } from '../lib/ask';
  import { sourceOf } from '../lib/pictures';
  import { t } from '../lib/words.svelte';
  import type { Source, Word } from '../protocol';
  import type { Viewer } from './viewer.svelte';

  /** A page that is only scrolled past is not drawn, and one that is only glanced at is not read. */
  const [DRAW_AFTER_MS, READ_AFTER_MS] = [40, 250];
  /** A pane that is being resized asks for a new picture only this often. */
  const PIXEL_STEP = 200;

  interface Props {
    source: Source;
    viewer: Viewer;
    version: string;
    page: number;
    top: number;
    width: number;
    height: number;
  }

  const { source, viewer, version, page, top, width, height }: Props = $props();
  const pixels = $derived(
    Math.ceil((Math.max(width, height) * devicePixelRatio * 1.25) / PIXEL_STEP) * PIXEL_STEP,
  );
  const wanted = $derived(`${version} ${page}`);
  let picture = $state<string>();
  let words = $state.raw<Word[]>([]);
  let problem = $state<string>();
  const isDrawn = $derived(picture !== undefined);
  const hits = $derived(viewer.hits.filter(({ place }) => place.type === 'page' && place.page === page));

  /** Fetches something after a pause, and returns what calls that off. */
  function later<Value>(pause: number, fetch: () => Promise<Value>, take: (value: Value) => void) {
    let isCurrent = true;
    const timer = setTimeout(() => {
      fetch().then(
        (value) => isCurrent && take(value),
        (error: unknown) => isCurrent && (problem = messageOf(error)),
      );
    }, pause);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }

  $effect(() => {
    const request = wanted ? { source, page, pixels } : undefined;
    if (!request) return;
    return later(
      DRAW_AFTER_MS,
      () => ask('show_page', request),
      (image) => ([picture, problem] = [sourceOf(image), undefined]),
    );
  });

  $effect(() => {
    if (wanted && isDrawn)
      return later(
        READ_AFTER_MS,
        () => ask('list_words', { source, page }),
        (found) => (words = found),
      );
  });

  /** How much a word in the page's font must be stretched to cover the printed one. */
  function stretch({ text, area }: Word): number {
    const natural = ((ruler?.measureText(text.trimEnd()).width ?? 0) / 100) * area[3] * height;
    return natural > 0 ? (area[2] * width) / natural : 1;
  }
</script>

<section
  data-page={page}
  aria-label={t('ui-view-page-number', { page })}
  style:top="{top}px"
  style:width="{width}px"
  style:height="{height}px"
>
  {#if picture}<img src={picture} alt="" draggable="false" />{:else}<Note text={problem} />{/if}
  {#each hits as hit (hit)}
    {#each hit.areas as [x, y, across, down], index (index)}
      <mark
        class={{ current: hit === viewer.hit }}
        style:left="{x * 100}%"
        style:top="{y * 100}%"
        style:width="{across * 100}%"
        style:height="{down * 100}%"
      ></mark>
    {/each}
  {/each}
  <div class="words">
    {#each words as word (word)}<span
        style:left="{word.area[0] * 100}%"
        style:top="{word.area[1] * 100}%"
        style:font-size="{word.area[3] * height}px"
        style:transform="scaleX({stretch(word)})">{word.text}</span
      >{/each}
  </div>
</section>

<style>
  section {
    position: absolute;
    inset-inline: 0;
    margin: auto;
    overflow: hidden;
    background: #fff;
    box-shadow: 0 1px 4px #0003;
  }

  img,
  .words {
    position: absolute;
    width: 100%;
    height: 100%;
  }

  img {
    object-fit: contain;
    -webkit-user-select: none;
    user-select: none;
  }

  mark {
    position: absolute;
    border-radius: 2px;
    background: #ffd50066;

    &.current {
      outline: 2px solid #e07800;
    }
  }

  span {
    position: absolute;
    height: 1em;
    color: transparent;
    cursor: text;
    line-height: 1;
    transform-origin: 0 0;
    white-space: pre;

    &::selection {
      background: #1a73e850;
      color: transparent;
    }
  }
</style>
