<!-- @component The models that can be used now. They are looked for only while this is on show. -->
<script lang="ts">
  import { Check } from 'lucide';
  import Empty from '../controls/Empty.svelte';
  import Icon from '../controls/Icon.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import SearchField from '../controls/SearchField.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt, Query } from '../lib/work.svelte';
  import type { ProviderInfo } from '../protocol';
  import type { Chat } from '../state/chat.svelte';
  import { fullName, matching } from './names';

  const { chat }: { chat: Chat } = $props();
  const query = new Query(() => ask('find_models', {}));
  let search = $state('');

  const isCurrent = (provider: ProviderInfo, name: string) => fullName(provider, name) === chat.info.model;

  const choose = (provider: ProviderInfo, name: string) =>
    ask('set_chat_model', { chat: chat.id, model: fullName(provider, name) });
</script>

<SearchField label={t('ui-search-models')} bind:value={search} />
<Loaded {query} waiting={t('ui-finding-models')}>
  {#snippet children(providers)}
    {#each providers.filter((provider) => matching(provider, search).length > 0) as provider (provider)}
      <p class="caption">
        {provider.local ? t('ui-local-provider', { name: provider.label }) : provider.label}
      </p>
      {#each matching(provider, search) as name (name)}
        <button
          class="option"
          aria-pressed={isCurrent(provider, name)}
          onclick={() => attempt(choose(provider, name))}
        >
          <span class="clip grow">{name}</span>
          {#if isCurrent(provider, name)}<Icon icon={Check} />{/if}
        </button>
      {/each}
    {:else}
      <Empty text={t('ui-no-model-found')} />
    {/each}
  {/snippet}
</Loaded>
