<!-- @component Adds an MCP server that runs on this computer, in the sandbox. -->
<script lang="ts">
  import Field from '../../controls/Field.svelte';
  import Form from '../../controls/Form.svelte';
  import Lines from '../../controls/Lines.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { linesOf, pairsOf } from './lines';

  const BLANK = { name: '', program: '', args: '', env: '', secrets: '', read: '', write: '', hosts: '' };

  const { onadded }: { onadded: (names: string[]) => Promise<void> } = $props();
  let fields = $state({ ...BLANK });

  async function add() {
    const { name, program, args, env, secrets, read, write, hosts } = fields;
    await ask('add_server', {
      name,
      transport: {
        type: 'local',
        command: [program.trim(), ...linesOf(args)],
        env: pairsOf(env, '='),
        read: linesOf(read),
        write: linesOf(write),
        hosts: linesOf(hosts),
      },
      secrets: pairsOf(secrets, '='),
    });
    fields = { ...BLANK };
    await onadded([name]);
  }
</script>

<Form submit={t('ui-add')} run={add}>
  <div class="row wrap">
    <Field label={t('ui-name')} required bind:value={fields.name} />
    <Field label={t('ui-server-program')} placeholder="npx" required bind:value={fields.program} />
  </div>
  <Lines label={t('ui-server-arguments')} bind:value={fields.args} />
  <div class="row wrap">
    <Lines label={t('ui-server-variables')} placeholder="NAME=…" bind:value={fields.env} />
    <Lines label={t('ui-server-secrets')} placeholder="TOKEN=…" bind:value={fields.secrets} />
  </div>
  <div class="row wrap">
    <Lines label={t('ui-server-read')} bind:value={fields.read} />
    <Lines label={t('ui-server-write')} bind:value={fields.write} />
    <Lines label={t('ui-server-hosts')} bind:value={fields.hosts} />
  </div>
</Form>
