<!-- @component Sets up a model on any server that speaks Chat Completions. -->
<script lang="ts">
  import Field from '../controls/Field.svelte';
  import Form from '../controls/Form.svelte';
  import { t } from '../lib/words.svelte';
  import { session } from '../state/session.svelte';

  const { ondone }: { ondone: () => Promise<void> } = $props();
  let address = $state('');
  let name = $state('');
  let key = $state('');

  async function use() {
    if (key) await session.storeKey('compat', key, address);
    key = '';
    await session.chooseModel(`compat/${name.trim()}`, address);
    await ondone();
  }
</script>

<Form submit={t('ui-model-use')} run={use}>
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
</Form>
