<!-- @component Stores a key. The page never gets one back. -->
<script lang="ts">
  import Field from '../controls/Field.svelte';
  import Form from '../controls/Form.svelte';
  import { t } from '../lib/words.svelte';
  import { session } from '../state/session.svelte';

  const { name, label, address }: { name: string; label: string; address: string } = $props();
  let key = $state('');

  async function save() {
    await session.storeKey(name, key, address);
    key = '';
  }
</script>

<Form submit={t('ui-save-key')} inline hint={t('ui-key-means', { name: label })} run={save}>
  <Field label={t('ui-key')} type="password" required bind:value={key} />
</Form>
