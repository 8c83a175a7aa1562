<!-- @component Sets up a model on any server that speaks Chat Completions. -->
<script lang="ts">
  import Field from '../controls/Field.svelte';
  import Form from '../controls/Form.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { session } from '../state/session.svelte';

  const { ondone }: { ondone: () => Promise<void> } = $props();
  let address = $state('');
  let name = $state('');
  let key = $state('');
  let server = $state('');

  const typed = $derived(JSON.stringify([address, name, key]));
  /** What was typed when the check failed. Not every server lists its models, so the user may insist on it. */
  let doubted = $state<string>();

  async function use() {
    if (doubted !== typed) {
      const checked = typed;
      await ask('check_model', { address, name: name.trim(), key: key || undefined }).catch(
        (error: unknown) => {
          doubted = checked;
          throw error;
        },
      );
    }
    // The core gives a server without a name one of its own.
    const provider = server.trim().toLowerCase().replace(/\s+/g, '-') || 'compat';
    if (key) await session.storeKey(provider, key, address);
    key = '';
    await session.chooseModel(`${provider}/${name.trim()}`, address);
    await ondone();
  }
</script>

<Form submit={doubted === typed ? t('ui-model-use-anyway') : t('ui-model-use')} run={use}>
  <Field
    label={t('ui-address')}
    type="url"
    placeholder="https://example.com/v1"
    required
    bind:value={address}
  />
  <div class="row wrap">
    <Field label={t('ui-model')} required bind:value={name} />
    <Field label={t('ui-key-optional')} type="password" bind:value={key} />
  </div>
  <Field label={t('ui-server-own-name')} bind:value={server} />
</Form>
