<!-- @component The search through pages, cells or running text. The core does the searching. -->
<script lang="ts">
  import { X } from 'lucide';
  import IconButton from '../controls/IconButton.svelte';
  import { ask, messageOf } from '../lib/ask';
  import { catchFocus } from '../lib/focus';
  import { focused } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import type { FileHit, FileHits, Source } from '../protocol';
  import Stepper from './Stepper.svelte';
  import type { Viewer } from './viewer.svelte';

  /** The next letter may come first. */
  const PAUSE_MS = 150;

  const { source, version, viewer }: { source: Source; version: string; viewer: Viewer } = $props();
  let found = $state.raw<FileHits>();
  let problem = $state<string>();
  const at = $derived(viewer.hit ? viewer.hits.indexOf(viewer.hit) : 0);

  function show(hit: FileHit | undefined) {
    viewer.hit = hit;
    viewer.goTo(hit?.place);
  }

  /** Pages that are still being read add their matches, and the one on show stays. */
  async function search(query: string, isCurrent: () => boolean) {
    for (let isFirst = true; isFirst || found?.pending; isFirst = false) {
      const reply = await ask('search_file', { source, query });
      if (!isCurrent()) return;
      const shown = isFirst ? undefined : JSON.stringify(viewer.hit);
      found = reply;
      viewer.hits = reply.hits;
      viewer.hit = reply.hits.find((hit) => JSON.stringify(hit) === shown);
      if (!viewer.hit) show(reply.hits[0]);
    }
  }

  $effect(() => {
    const query = version && viewer.query.trim();
    let isCurrent = true;
    [found, problem, viewer.hits, viewer.hit] = [undefined, undefined, [], undefined];
    const start = () =>
      search(query, () => isCurrent).catch((error: unknown) => (problem = messageOf(error)));
    const timer = query ? setTimeout(() => void start(), PAUSE_MS) : undefined;
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  });

  function close() {
    [viewer.searches, viewer.query] = [0, ''];
    catchFocus(() => document.querySelector('aside [data-view]'));
  }

  function onkeydown(event: KeyboardEvent) {
    const count = viewer.hits.length;
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter') show(viewer.hits[(at + count + (event.shiftKey ? -1 : 1)) % count]);
    else return;
    event.preventDefault();
  }
</script>

{#if viewer.searches > 0}
  <div class="strip" role="search">
    {#key viewer.searches}
      <input
        class="input grow"
        aria-label={t('ui-find')}
        placeholder={t('ui-find')}
        spellcheck="false"
        bind:value={viewer.query}
        {onkeydown}
        {@attach focused}
      />
    {/key}
    {#if viewer.hits.length > 0}
      <Stepper
        {at}
        count={viewer.hits.length}
        cut={found?.cut}
        previous={t('ui-find-previous')}
        next={t('ui-find-next')}
        onstep={(next) => show(viewer.hits[next])}
      />
    {:else if found?.pending === 0}
      <span class="muted none" role="status">{t('ui-find-none')}</span>
    {/if}
    <IconButton icon={X} label={t('ui-find-close')} onclick={close} />
    {#if problem}<p class="muted" role="alert">{problem}</p>{/if}
    {#if found?.pending}<p class="muted">{t('ui-find-pending', { count: found.pending })}</p>{/if}
    {#if found?.unread}<p class="muted">{t('ui-find-unread', { count: found.unread })}</p>{/if}
  </div>
{/if}

<style>
  input {
    min-height: 28px;
    padding-block: 2px;
  }

  .none {
    margin: 0 4px;
  }

  p {
    flex-basis: 100%;
  }
</style>
