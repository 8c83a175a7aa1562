<!-- @component The folder's chats, the latest first, with a search through all that was said in them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Empty from '../controls/Empty.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import SearchField from '../controls/SearchField.svelte';
  import Spinner from '../controls/Spinner.svelte';
  import { ask } from '../lib/ask';
  import { arrowed } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { attempt, Query } from '../lib/work.svelte';
  import { session } from '../state/session.svelte';
  import { ageOf } from './age';

  const PAGE = 50;

  let search = $state('');
  let limit = $state(PAGE);
  const query = new Query(
    () => ask('list_chats', { search: search.trim() || undefined, limit }),
    () => session.history,
  );
  const ages = $derived(query.value?.map(({ updated }) => ageOf(updated)) ?? []);
  let list: HTMLElement;

  // A chat that begins to work must not be missing from the list for the sake of an earlier search.
  $effect(() => {
    const { chat } = session;
    if (chat?.running && !untrack(() => query.value?.some((found) => found.chat === chat.id))) search = '';
  });

  /** The arrows lead from the field through the list, and back to the field. */
  function steer(event: KeyboardEvent) {
    const stops = [document.getElementById('search-chats'), ...list.querySelectorAll('button')];
    const next = arrowed(
      event,
      stops.findIndex((stop) => stop === event.target),
      stops.length,
    );
    if (next !== undefined) stops[next]?.focus();
    else if (event.key === 'Enter' && event.target === stops[0] && search) stops[1]?.click();
  }
</script>

<SearchField id="search-chats" label={t('ui-search-chats')} bind:value={search} onkeydown={steer} />
<div class="list" role="presentation" bind:this={list} onkeydown={steer}>
  <Loaded {query}>
    {#snippet children(chats)}
      {#each chats as { chat, title, excerpt, found_at, unfinished }, index (chat)}
        {#if !search && ages[index] !== ages[index - 1]}
          <p class="caption">{t(`ui-age-${ages[index] ?? 'older'}`)}</p>
        {/if}
        <button
          class="option"
          {title}
          aria-current={chat === session.chat?.id}
          onclick={() => attempt(session.openChat({ chat, found_at, excerpt }))}
        >
          <span class="words grow">
            <span class="clip">{title || t('ui-new-chat')}</span>
            {#if excerpt}<span class="clip small muted">{excerpt}</span>{/if}
          </span>
          {#if session.chats.get(chat)?.cards.length}
            <span class="badge ask">{t('ui-chat-asks')}</span>
          {:else if session.chats.get(chat)?.running}
            <Spinner />
          {:else if unfinished === 'interrupted'}
            <span class="badge">{t('ui-chat-interrupted')}</span>
          {/if}
        </button>
      {:else}
        <Empty text={search ? t('ui-no-chat-found') : t('ui-no-chats')} />
      {/each}
      {#if chats.length === limit}
        <button class="option muted" onclick={() => (limit += PAGE)}>{t('ui-show-more')}</button>
      {/if}
    {/snippet}
  </Loaded>
</div>

<style>
  .list {
    flex: 1;
    margin: 2px -8px 0;
    padding: 0 8px 8px;
    overflow: hidden auto;
  }

  .caption {
    padding: 12px 9px 3px;
  }

  .words {
    display: grid;
  }
</style>
