<!-- @component Adds the servers of a pasted `mcpServers` block. -->
<script lang="ts">
  import Form from '../../controls/Form.svelte';
  import Lines from '../../controls/Lines.svelte';
  import Note from '../../controls/Note.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';

  const EXAMPLE = '{ "mcpServers": { "name": { "command": "npx", "args": ["-y", "package"] } } }';

  const { onadded }: { onadded: (names: string[]) => Promise<void> } = $props();
  let json = $state('');
  let notes = $state('');

  async function add() {
    const imported = await ask('import_servers', { json });
    json = '';
    notes = imported.notes.join('\n');
    await onadded(imported.names);
  }
</script>

<Form submit={t('ui-add')} run={add}>
  <Lines label={t('ui-server-block')} rows={6} placeholder={EXAMPLE} required bind:value={json} />
</Form>
<Note level="info" text={notes} />
