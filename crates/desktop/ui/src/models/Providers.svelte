<!-- @component Every way to a model: servers on this computer first, then services, then any other server. -->
<script lang="ts">
  import { RefreshCw, Server } from 'lucide';
  import Fold from '../controls/Fold.svelte';
  import Icon from '../controls/Icon.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import { session } from '../state/session.svelte';
  import { fullName } from './names';
  import OtherServer from './OtherServer.svelte';
  import Provider from './Provider.svelte';

  const query = new Query(
    () => ask('find_models', {}),
    () => session.keys,
  );
  /** The provider that is open at first: the one in use, or else the first that could be. */
  const usable = $derived(
    query.value?.find((provider) =>
      provider.models.some((name) => fullName(provider, name) === session.settings?.model),
    ) ?? query.value?.find(({ models, suggestion }) => models.length > 0 || suggestion),
  );
</script>

<Loaded {query} waiting={t('ui-finding-models')}>
  {#snippet children(providers)}
    <div class="heading row">
      <h3 class="grow">{t('ui-models-local')}</h3>
      <button class="button quiet" onclick={query.refresh}
        ><Icon icon={RefreshCw} size={14} />{t('ui-look-again')}</button
      >
    </div>
    <div class="panel">
      {#each providers.filter(({ local }) => local) as provider (provider.provider + provider.address)}
        <Provider {provider} open={provider === usable} refresh={query.refresh} />
      {:else}
        <p class="padded muted">{t('ui-models-none-local')}</p>
      {/each}
    </div>
    <h3 class="heading services">{t('ui-models-services')}</h3>
    <div class="panel">
      {#each providers.filter(({ local }) => !local) as provider (provider.provider)}
        <Provider {provider} open={provider === usable} refresh={query.refresh} />
      {/each}
      <Fold icon={Server} title={t('ui-other-server')} detail={t('ui-other-server-means')}>
        <OtherServer ondone={query.refresh} />
      </Fold>
    </div>
  {/snippet}
</Loaded>

<style>
  .heading {
    margin-bottom: 8px;
  }

  .services {
    margin-top: 24px;
  }

  p {
    font-size: 13.5px;
  }
</style>
