<!-- @component A provider's models, of which one can be chosen. -->
<script lang="ts">
  import { Check } from 'lucide';
  import Empty from '../controls/Empty.svelte';
  import Icon from '../controls/Icon.svelte';
  import SearchField from '../controls/SearchField.svelte';
  import { t } from '../lib/words.svelte';
  import type { ProviderInfo } from '../protocol';
  import { session } from '../state/session.svelte';
  import { fullName, matching } from './names';

  /** So many are in sight at once, and need no search. */
  const FEW = 7;

  const { provider, onchoose }: { provider: ProviderInfo; onchoose: (name: string) => void } = $props();
  let search = $state('');
</script>

<div class="models">
  {#if provider.models.length > FEW}<SearchField label={t('ui-search-models')} bind:value={search} />{/if}
  <div class="list">
    {#each matching(provider, search) as name (name)}
      <button class="option" onclick={() => onchoose(name)}>
        <span class="clip grow">{name}</span>
        {#if session.settings?.model === fullName(provider, name)}
          <span class="use row"><Icon icon={Check} size={14} />{t('ui-model-in-use')}</span>
        {:else}
          <span class="use">{t('ui-model-use')}</span>
        {/if}
      </button>
    {:else}
      <Empty text={t('ui-no-model-found')} />
    {/each}
  </div>
</div>

<style>
  .models {
    margin: -2px -6px -6px -9px;
  }

  .list {
    max-height: 240px;
    overflow: auto;
  }

  .use {
    gap: 5px;
    color: var(--accent);
    font-size: 13px;
    font-weight: 550;
  }
</style>
