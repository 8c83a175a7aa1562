<!-- @component The second step of the first start: choose a model. -->
<script lang="ts">
  import { Compass } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import Providers from '../models/Providers.svelte';
  import { session } from '../state/session.svelte';
</script>

<div class="scroll">
  <div class="page">
    <h2>{t('ui-first-model-title')}</h2>
    <p class="lead muted">{t('ui-first-model-lead')}</p>
    <Providers />
    <button class="tour button quiet" onclick={() => attempt(session.startTour())}>
      <Icon icon={Compass} />{t('ui-first-model-tour')}
    </button>
  </div>
</div>

<style>
  .scroll {
    overflow: auto;
  }

  .page {
    max-width: 640px;
    margin: 0 auto;
    padding: 16px 24px 40px;
  }

  h2 {
    font-size: 24px;
    letter-spacing: -0.02em;
  }

  .lead {
    margin: 4px 0 24px;
    font-size: 15px;
  }

  .tour {
    margin-top: 16px;
  }
</style>
