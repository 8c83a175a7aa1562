<!-- @component One MCP server: its test, its sign-in, and a switch for each of its tools. -->
<script lang="ts">
  import { Cloud, SquareTerminal } from 'lucide';
  import { onMount } from 'svelte';
  import Fold from '../../controls/Fold.svelte';
  import Note from '../../controls/Note.svelte';
  import Question from '../../controls/Question.svelte';
  import Spinner from '../../controls/Spinner.svelte';
  import Switch from '../../controls/Switch.svelte';
  import { ask, messageOf } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { Action } from '../../lib/work.svelte';
  import type { ServerInfo, ServerTest } from '../../protocol';

  const { info, fresh, refresh }: { info: ServerInfo; fresh: boolean; refresh: () => Promise<void> } =
    $props();
  const { name, tools, server } = $derived(info);
  const { transport } = $derived(server);
  const action = new Action();
  let tested = $state<ServerTest>();
  let removing = $state(false);
  let signIns = 0;

  const change = (work: () => Promise<unknown>) => action.run(() => work().then(refresh));

  async function test() {
    tested = undefined;
    tested = await ask('test_server', { name });
  }

  /** The browser's tab may never answer, so this holds up nothing else, and can be started anew. */
  async function signIn() {
    const own = ++signIns;
    action.problem = undefined;
    try {
      await ask('sign_in', { name });
      signIns++;
      await change(test);
    } catch (error) {
      if (own === signIns) action.problem = messageOf(error);
    }
  }

  onMount(() => {
    if (fresh) void change(test);
  });
</script>

<Fold
  icon={transport.type === 'local' ? SquareTerminal : Cloud}
  title={name}
  detail={transport.type === 'local' ? transport.command.join(' ') : transport.url}
  open={fresh}
>
  {#snippet status()}
    {#if action.busy}<Spinner />{/if}
    {#if tools}<span class="badge">{t('ui-tool-count', { count: tools.length })}</span>{/if}
  {/snippet}
  <Note text={action.problem} />
  {#if tested?.type === 'connected'}
    <Note level="good" text={t('ui-server-connected', { revision: tested.revision })} />
  {:else if tested}
    <Note
      level="warning"
      text={server.secrets.length ? t('ui-server-refuses-header') : t('ui-server-needs-sign-in')}
    >
      <button class="link" onclick={signIn}>{t('ui-sign-in')}</button>
    </Note>
  {/if}
  {#each tools ?? [] as tool (tool.name)}
    <div class="row">
      <div class="grow">
        <p class="mono clip">{tool.name}</p>
        <p class="small muted clip" title={tool.description}>{tool.description}</p>
      </div>
      <Switch
        label={tool.name}
        on={tool.block === null}
        onchange={(enabled) => change(() => ask('set_server_tool', { name: tool.name, enabled }))}
      />
    </div>
  {/each}
  <div class="row">
    <button class="button" onclick={() => change(test)}>{t('ui-test-server')}</button>
    <button class="button danger" onclick={() => (removing = true)}>{t('ui-remove')}</button>
  </div>
  {#if removing}
    <Question
      title={t('ui-remove-server-title', { name })}
      yes={t('ui-remove')}
      danger
      onyes={() => change(() => ask('remove_server', { name }))}
      onclose={() => (removing = false)}
    >
      <p class="muted">{t('ui-remove-server-means')}</p>
    </Question>
  {/if}
</Fold>
