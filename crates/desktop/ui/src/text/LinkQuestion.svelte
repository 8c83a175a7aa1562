<!-- @component Shows where a link leads before the browser opens it. -->
<script lang="ts">
  import Question from '../controls/Question.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import { layout } from '../state/layout.svelte';

  const { url }: { url: string } = $props();
  const host = $derived(new URL(url).host);
</script>

<Question
  title={host ? t('ui-link-title', { host }) : t('ui-link-mail')}
  yes={t('ui-link-open')}
  onyes={() => attempt(ask('open_link', { url }))}
  onclose={() => (layout.link = undefined)}
>
  <p class="muted">{t('ui-link-explains')}</p>
  <p class="mono address">{url}</p>
</Question>

<style>
  .address {
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--hover);
  }
</style>
