<!-- @component One provider: its models, or what it still needs. -->
<script lang="ts">
  import { Cloud, Download, Laptop } from 'lucide';
  import Fold from '../controls/Fold.svelte';
  import Icon from '../controls/Icon.svelte';
  import Note from '../controls/Note.svelte';
  import Question from '../controls/Question.svelte';
  import Tasks from '../controls/Tasks.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Action } from '../lib/work.svelte';
  import type { ProviderInfo } from '../protocol';
  import { session } from '../state/session.svelte';
  import KeyForm from './KeyForm.svelte';
  import ModelList from './ModelList.svelte';
  import { fullName } from './names';

  interface Props {
    provider: ProviderInfo;
    open: boolean;
    refresh: () => Promise<void>;
  }

  const { provider, open, refresh }: Props = $props();
  const { models, problem, suggestion, address } = $derived(provider);
  const action = new Action();
  let removing = $state(false);

  const choose = (name: string) => session.chooseModel(fullName(provider, name), address);

  async function remove() {
    await ask('remove_provider', { provider: provider.provider });
    session.keys++;
    await session.loadSettings();
  }

  async function pull(name: string) {
    await ask('pull_model', { name });
    await choose(name);
    await refresh();
  }
</script>

<Fold
  icon={provider.local ? Laptop : Cloud}
  title={provider.label}
  detail={provider.local
    ? t('ui-provider-local', { address })
    : t('ui-provider-remote', { host: new URL(address).host })}
  {open}
>
  {#snippet status()}
    {#if problem}
      <span class="badge danger">{t('ui-provider-problem')}</span>
    {:else if provider.needs_key}
      <span class="badge">{t('ui-provider-needs-key')}</span>
    {:else}
      <span class={['badge', { good: models.length > 0 }]}
        >{t('ui-model-count', { count: models.length })}</span
      >
    {/if}
  {/snippet}
  <Note text={action.problem ?? problem} />
  {#if models.length > 0}
    <ModelList {provider} onchoose={(name) => action.run(() => choose(name))} />
  {:else if suggestion}
    <div class="row wrap">
      <p class="grow small muted">{t('ui-pull-means')}</p>
      <button
        class="button primary"
        disabled={action.busy}
        onclick={() => action.run(() => pull(suggestion))}
      >
        <Icon icon={Download} />{t('ui-pull', { name: suggestion })}
      </button>
    </div>
    {#if action.busy}<Tasks />{/if}
  {:else if provider.needs_key || (problem && provider.provider !== 'ollama')}
    <KeyForm name={provider.provider} label={provider.label} {address} />
  {/if}
  {#if provider.removable}
    <div><button class="button danger" onclick={() => (removing = true)}>{t('ui-remove')}</button></div>
  {/if}
  {#if removing}
    <Question
      title={t('ui-remove-provider-title', { name: provider.label })}
      yes={t('ui-remove')}
      danger
      onyes={() => action.run(remove)}
      onclose={() => (removing = false)}
    >
      <p class="muted">{t('ui-remove-provider-means')}</p>
    </Question>
  {/if}
</Fold>
