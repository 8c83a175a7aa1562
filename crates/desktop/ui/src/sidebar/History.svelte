<!-- @component The folder's chats, the latest first, with a search through all that was said in them. -->
<script lang="ts">
  import Empty from '../controls/Empty.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import SearchField from '../controls/SearchField.svelte';
  import Spinner from '../controls/Spinner.svelte';
  import { ask } from '../lib/ask';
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
</script>

<SearchField id="search-chats" label={t('ui-search-chats')} bind:value={search} />
<div class="list">
  <Loaded {query}>
    {#snippet children(chats)}
      {#each chats as { chat, title, excerpt }, index (chat)}
        {#if !search && ages[index] !== ages[index - 1]}
          <p class="caption">{t(`ui-age-${ages[index] ?? 'older'}`)}</p>
        {/if}
        <button
          class="option"
          {title}
          aria-current={chat === session.chat?.id}
          onclick={() => attempt(session.openChat(chat))}
        >
          <span class="words grow">
            <span class="clip">{title || t('ui-new-chat')}</span>
            {#if excerpt}<span class="clip small muted">{excerpt}</span>{/if}
          </span>
          {#if session.chats.get(chat)?.cards.length}
            <span class="badge ask">{t('ui-chat-asks')}</span>
          {:else if session.chats.get(chat)?.running}
            <Spinner />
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
