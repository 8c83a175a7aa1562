<!-- @component One MCP server: its set-up, its test, its sign-in, and a switch for each of its tools. -->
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
  import { Action, attempt } from '../../lib/work.svelte';
  import type { ServerInfo } from '../../protocol';
  import ServerForm from './ServerForm.svelte';

  interface Props {
    info: ServerInfo;
    /** Whether it has just been saved, and so is open and tested at once. */
    fresh: boolean;
    refresh: () => Promise<void>;
    onsaved: (names: string[]) => Promise<void>;
  }

  const { info, fresh, refresh, onsaved }: Props = $props();
  const { name, tools, server, tested, problem } = $derived(info);
  const { transport } = $derived(server);
  const action = new Action();
  /** A test can take minutes, and holds up nothing else. What it finds comes with the list. */
  const testing = new Action();
  let editing = $state(false);
  let removing = $state(false);
  let signIns = 0;

  const change = (work: () => Promise<unknown>) => action.run(() => work().then(refresh));
  const test = () => testing.run(() => Promise.allSettled([ask('test_server', { name })]).then(refresh));

  /** The browser's tab may never answer, so this holds up nothing else, and can be started anew. */
  async function signIn() {
    const own = ++signIns;
    action.problem = undefined;
    try {
      await ask('sign_in', { name });
      signIns++;
      await test();
    } catch (error) {
      if (own === signIns) action.problem = messageOf(error);
    }
  }

  onMount(() => {
    if (fresh) void test();
  });
</script>

<Fold
  icon={transport.type === 'local' ? SquareTerminal : Cloud}
  title={name}
  detail={transport.type === 'local' ? transport.command.join(' ') : transport.url}
  open={fresh}
>
  {#snippet status()}
    {#if testing.busy}<Spinner />
    {:else if problem}<span class="badge danger">{t('ui-server-failed')}</span>
    {:else if tested?.type === 'needs_sign_in'}<span class="badge ask">{t('ui-server-not-let-in')}</span>{/if}
    {#if tools}<span class="badge">{t('ui-tool-count', { count: tools.length })}</span>{/if}
  {/snippet}
  <Note text={action.problem ?? (testing.busy ? undefined : problem)} />
  {#if testing.busy}
    <p class="small muted">{t('ui-working')}</p>
  {:else if tested?.type === 'connected'}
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
    <button
      class="button"
      onclick={() => attempt(testing.busy ? ask('cancel_server_test', { name }) : test())}
    >
      {testing.busy ? t('ui-cancel-test') : t('ui-test-server')}
    </button>
    <button class="button" aria-expanded={editing} onclick={() => (editing = !editing)}>{t('ui-edit')}</button
    >
    <button class="button danger" onclick={() => (removing = true)}>{t('ui-remove')}</button>
  </div>
  {#if editing}<ServerForm type={transport.type} stored={info} {onsaved} />{/if}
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
