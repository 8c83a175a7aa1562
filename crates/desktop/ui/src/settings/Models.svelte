<!-- @component Settings › Models: which one new chats use, how it works, and the stored keys. -->
<script lang="ts">
  import Loaded from '../controls/Loaded.svelte';
  import Segments from '../controls/Segments.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt, Query } from '../lib/work.svelte';
  import { shortName } from '../models/names';
  import Providers from '../models/Providers.svelte';
  import { session } from '../state/session.svelte';
  import Section from './Section.svelte';
  import Setting from './Setting.svelte';

  const { settings } = $derived(session);
  const keys = new Query(
    () => ask('list_keys', {}),
    () => session.keys,
  );

  function setStepLimit({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    if (field.reportValidity()) attempt(session.changeSettings({ step_limit: field.valueAsNumber }));
  }
</script>

<p class="lead">
  {settings?.model ? t('ui-models-lead', { model: shortName(settings.model) }) : t('ui-first-model-lead')}
</p>
<div class="providers"><Providers /></div>

<Section title={t('ui-working-style')}>
  <Setting title={t('ui-reasoning-level')} means={t('ui-reasoning-level-means')}>
    <Segments
      label={t('ui-reasoning-level')}
      values={['own', 'low', 'medium', 'high']}
      value={settings?.reasoning ?? 'own'}
      name={(level) => t(`ui-reasoning-${level}`)}
      onchange={(level) =>
        attempt(session.changeSettings({ reasoning: level === 'own' ? undefined : level }))}
    />
  </Setting>
  <Setting title={t('ui-step-limit')} means={t('ui-step-limit-means')}>
    <input
      class="input"
      type="number"
      min="0"
      max="100000"
      required
      aria-label={t('ui-step-limit')}
      value={settings?.step_limit}
      onchange={setStepLimit}
    />
  </Setting>
</Section>

<Section
  title={t('ui-keys')}
  means={keys.value && (keys.value.in_keyring ? t('ui-keys-in-keyring') : t('ui-keys-in-files'))}
>
  <Loaded query={keys}>
    {#snippet children({ keys })}
      {#each keys as { name, address, from_environment } (name)}
        <Setting
          title={name}
          means={from_environment
            ? t('ui-key-from-environment', { address })
            : t('ui-key-goes-to', { address })}
        >
          <button class="button" onclick={() => attempt(session.removeKey(name))}>{t('ui-remove')}</button>
        </Setting>
      {:else}
        <p class="padded small muted">{t('ui-no-keys')}</p>
      {/each}
    {/snippet}
  </Loaded>
</Section>

<style>
  .providers {
    margin-top: 24px;
  }

  input {
    width: 88px;
  }
</style>
