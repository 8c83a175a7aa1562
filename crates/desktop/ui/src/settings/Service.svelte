<!-- @component Sets up one service, or turns it off. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Field from '../controls/Field.svelte';
  import Form from '../controls/Form.svelte';
  import Question from '../controls/Question.svelte';
  import Segments from '../controls/Segments.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Query, attempt } from '../lib/work.svelte';
  import type { KeyInfo, Service } from '../protocol';
  import { session } from '../state/session.svelte';
  import Section from './Section.svelte';
  import Setting from './Setting.svelte';

  const OFF = 'off';

  interface Props {
    kind: 'search' | 'images';
    /** The services on offer, with their names for people. */
    names: Record<string, string>;
    stored: Service | null;
    save: (service: Service | null) => Promise<void>;
  }

  const { kind, names, stored, save }: Props = $props();

  function fieldsOf(service: string) {
    const known = stored?.service === service ? stored : undefined;
    return { service, address: known?.address ?? '', model: known?.model ?? '', key: '' };
  }

  let fields = $state(untrack(() => fieldsOf(stored?.service ?? OFF)));
  /** The stored key that saving would replace, though the chat's model may need it. */
  let replacing = $state<KeyInfo>();
  const selfHosted = $derived(['searxng', 'compat'].includes(fields.service));
  const keys = new Query(
    () => ask('list_keys', {}),
    () => session.keys,
  );
  const lacksKey = $derived(!selfHosted && keys.value?.keys.every(({ name }) => name !== fields.service));
  const usual = $derived(selfHosted ? '' : t('ui-usual-one'));

  function choose(service: string) {
    fields = fieldsOf(service);
    if (service === OFF) attempt(save(null));
  }

  /** A key belongs to one address, so another address needs the user's word. */
  async function submit() {
    const { service, address, key } = fields;
    const known = (await ask('list_keys', {})).keys.find(({ name }) => name === service);
    const elsewhere = known !== undefined && address !== '' && new URL(address).origin !== known.address;
    if (elsewhere && kind === 'images' && key && !selfHosted) {
      replacing = known;
      return;
    }
    if (elsewhere && kind === 'search' && !key) await ask('move_key', { name: service, address });
    await store();
  }

  async function store(replace = false) {
    const { service, address, model, key } = fields;
    if (key) await session.storeKey(service, key, address || undefined, replace);
    fields.key = '';
    await save({ service, address: address || null, model: model || null });
  }
</script>

<Section>
  <Setting title={t(`ui-service-${kind}`)} means={t(`ui-service-${kind}-means`)}>
    {#if stored?.service === fields.service}
      <span class={['badge', { good: !lacksKey }]}
        >{lacksKey ? t('ui-service-lacks-key') : t('ui-service-ready')}</span
      >
    {/if}
    <Segments
      label={t(`ui-service-${kind}`)}
      values={[OFF, ...Object.keys(names)]}
      value={fields.service}
      name={(service) => names[service] ?? t('ui-off')}
      onchange={choose}
    />
  </Setting>
  {#if fields.service !== OFF}
    <div class="padded">
      <Form submit={t('ui-save')} run={submit}>
        {#if kind === 'images'}<Field
            label={t('ui-model')}
            placeholder={usual}
            required={selfHosted}
            bind:value={fields.model}
          />{/if}
        {#if fields.service !== 'searxng'}<Field
            label={t('ui-key')}
            type="password"
            placeholder={t('ui-key-keeps')}
            bind:value={fields.key}
          />{/if}
        <Field
          label={t('ui-address')}
          type="url"
          required={selfHosted}
          placeholder={usual}
          bind:value={fields.address}
        />
      </Form>
    </div>
  {/if}
</Section>
{#if replacing}
  <Question
    title={t('ui-replace-key-title', { name: replacing.name })}
    yes={t('ui-replace-key')}
    danger
    onyes={() => attempt(store(true))}
    onclose={() => (replacing = undefined)}
  >
    <p class="muted">{t('ui-replace-key-means', { address: replacing.address })}</p>
  </Question>
{/if}
