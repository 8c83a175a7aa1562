<!-- @component Adds an MCP server that is reached over the network. -->
<script lang="ts">
  import Field from '../../controls/Field.svelte';
  import Form from '../../controls/Form.svelte';
  import Lines from '../../controls/Lines.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { pairsOf } from './lines';

  const BLANK = { name: '', url: '', headers: '', client: '' };

  const { onadded }: { onadded: (names: string[]) => Promise<void> } = $props();
  let fields = $state({ ...BLANK });

  async function add() {
    const { name, url, headers, client } = fields;
    await ask('add_server', {
      name,
      transport: { type: 'remote', url, client_id: client || undefined },
      secrets: pairsOf(headers, ':'),
    });
    fields = { ...BLANK };
    await onadded([name]);
  }
</script>

<Form submit={t('ui-add')} run={add}>
  <div class="row wrap">
    <Field label={t('ui-name')} required bind:value={fields.name} />
    <Field
      label={t('ui-address')}
      type="url"
      placeholder="https://example.com/mcp"
      required
      bind:value={fields.url}
    />
  </div>
  <Lines label={t('ui-server-headers')} placeholder="Authorization: Bearer …" bind:value={fields.headers} />
  <Field label={t('ui-server-client')} bind:value={fields.client} />
</Form>
