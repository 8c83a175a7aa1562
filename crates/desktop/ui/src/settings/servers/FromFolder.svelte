<!-- @component Takes over the MCP servers and skills that the open folder has for other agents. -->
<script lang="ts">
  import Field from '../../controls/Field.svelte';
  import Form from '../../controls/Form.svelte';
  import Note from '../../controls/Note.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { Query } from '../../lib/work.svelte';

  const { onadded }: { onadded: (names: string[]) => Promise<void> } = $props();
  const unset = new Query(() => ask('list_unset_variables', {}));
  let values = $state<Record<string, string>>({});
  let report = $state('');

  async function takeOver() {
    const imported = await ask('import_setup', { values });
    values = {};
    report = imported.summary;
    await Promise.all([onadded(imported.servers.names), unset.refresh()]);
  }
</script>

<Form submit={t('ui-take-over')} run={takeOver}>
  {#each unset.value ?? [] as name (name)}
    <Field
      label={name}
      type="password"
      bind:value={() => values[name] ?? '', (value) => (values[name] = value)}
    />
  {/each}
</Form>
<Note level="info" text={report} />
