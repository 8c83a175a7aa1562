<!-- @component Settings › Web & Images: the services behind web search and image generation. -->
<script lang="ts">
  import Loaded from '../controls/Loaded.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import type { Services } from '../protocol';
  import Service from './Service.svelte';

  const query = new Query(() => ask('show_services', {}));

  async function save(change: Partial<Services>) {
    // The other service may have been set up in a terminal since it was last read.
    await ask('set_services', { services: { ...(await ask('show_services', {})), ...change } });
    await query.refresh();
  }
</script>

<p class="lead">{t('ui-services-lead')}</p>
<Loaded {query}>
  {#snippet children(services)}
    <Service
      kind="search"
      names={{ searxng: 'SearXNG', brave: 'Brave', tavily: 'Tavily' }}
      stored={services.search}
      save={(search) => save({ search })}
    />
    <Service
      kind="images"
      names={{ openai: 'OpenAI', gemini: 'Gemini', compat: t('ui-service-compat') }}
      stored={services.images}
      save={(images) => save({ images })}
    />
  {/snippet}
</Loaded>
