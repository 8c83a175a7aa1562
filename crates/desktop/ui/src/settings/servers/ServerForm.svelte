<!-- @component Adds an MCP server, or edits one. A stored secret shows as its name, and never with its value. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Field from '../../controls/Field.svelte';
  import Form from '../../controls/Form.svelte';
  import Lines from '../../controls/Lines.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import type { ServerInfo, Transport } from '../../protocol';
  import { linesOf, pairsOf } from './lines';

  interface Props {
    type: Transport['type'];
    /** The server to edit. */
    stored?: ServerInfo;
    onsaved: (names: string[]) => Promise<void>;
  }

  const { type, stored, onsaved }: Props = $props();
  const separator = $derived(type === 'local' ? '=' : ':');
  const local = $derived(stored?.server.transport.type === 'local' ? stored.server.transport : undefined);
  const remote = $derived(stored?.server.transport.type === 'remote' ? stored.server.transport : undefined);

  const asStored = () => ({
    name: stored?.name ?? '',
    secrets: stored?.server.secrets.map((name) => name + separator).join('\n') ?? '',
    program: local?.command[0] ?? '',
    args: local?.command.slice(1).join('\n') ?? '',
    env: Object.entries(local?.env ?? {})
      .map((pair) => pair.join('='))
      .join('\n'),
    read: local?.read.join('\n') ?? '',
    write: local?.write.join('\n') ?? '',
    hosts: local?.hosts.join('\n') ?? '',
    url: remote?.url ?? '',
    client: remote?.client_id ?? '',
  });
  let fields = $state(untrack(asStored));

  function transport(): Transport {
    const { program, args, env, read, write, hosts, url, client } = fields;
    if (type === 'remote') return { ...remote, type, url, client_id: client || undefined };
    // An imported value may hold what a line cannot, so what was not edited stays as it is.
    const before = asStored();
    return {
      type,
      command: [program.trim(), ...(local && args === before.args ? local.command.slice(1) : linesOf(args))],
      env: local && env === before.env ? local.env : pairsOf(env, '='),
      read: linesOf(read),
      write: linesOf(write),
      hosts: linesOf(hosts),
    };
  }

  async function save() {
    const name = fields.name.trim();
    if (!stored && (await ask('list_servers', {})).some((other) => other.name === name))
      throw new Error(t('ui-server-name-taken', { name }));
    const secrets = pairsOf(fields.secrets, separator);
    await ask('add_server', { name, transport: transport(), secrets, timeout_s: stored?.server.timeout_s });
    fields = asStored();
    await onsaved([name]);
  }
</script>

<Form
  submit={stored ? t('ui-save') : t('ui-add')}
  hint={stored?.server.secrets.length ? t('ui-server-secrets-kept') : undefined}
  run={save}
>
  <div class="row wrap">
    {#if !stored}<Field label={t('ui-name')} required bind:value={fields.name} />{/if}
    {#if type === 'local'}
      <Field label={t('ui-server-program')} placeholder="npx" required bind:value={fields.program} />
    {:else}
      <Field
        label={t('ui-address')}
        type="url"
        placeholder="https://example.com/mcp"
        required
        bind:value={fields.url}
      />
    {/if}
  </div>
  {#if type === 'local'}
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
  {:else}
    <Lines label={t('ui-server-headers')} placeholder="Authorization: Bearer …" bind:value={fields.secrets} />
    <Field label={t('ui-server-client')} bind:value={fields.client} />
  {/if}
</Form>
