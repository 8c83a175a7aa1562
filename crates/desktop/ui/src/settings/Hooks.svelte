<!-- @component Settings › Hooks: the folder's own commands around the model's calls. -->
<script lang="ts">
  import { Trash2, Webhook } from 'lucide';
  import Empty from '../controls/Empty.svelte';
  import Field from '../controls/Field.svelte';
  import Form from '../controls/Form.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import Segments from '../controls/Segments.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt, Query } from '../lib/work.svelte';
  import type { HookEvent } from '../protocol';
  import Section from './Section.svelte';
  import FromFolder from './servers/FromFolder.svelte';

  const EVENTS: HookEvent[] = ['before', 'after', 'end'];

  const query = new Query(() => ask('list_hooks', {}));
  let event = $state<HookEvent>('after');
  let tools = $state('');
  let command = $state('');

  async function add() {
    await ask('add_hook', { event, tools, command });
    tools = command = '';
    await query.refresh();
  }
</script>

<p class="lead">{t('ui-hooks-lead')}</p>
<Section>
  <Loaded {query}>
    {#snippet children(hooks)}
      {#each hooks as { id, when, command, has_changed } (id)}
        <div class="row wrap padded" data-hook={id}>
          <div class="words grow">
            <p class="mono">{command}</p>
            <p class="small muted">{when}</p>
          </div>
          {#if has_changed}
            <span class="badge ask">{t('hook-changed')}</span>
            <button class="button" onclick={() => attempt(ask('confirm_hook', { id }).then(query.refresh))}>
              {t('ui-hook-confirm')}
            </button>
          {/if}
          <IconButton
            icon={Trash2}
            label={t('ui-hook-remove')}
            onclick={() => attempt(ask('remove_hook', { id }).then(query.refresh))}
          />
        </div>
      {:else}
        <Empty icon={Webhook} text={t('hook-none')} />
      {/each}
    {/snippet}
  </Loaded>
</Section>
<Section title={t('ui-hook-new')}>
  <div class="padded">
    <Form submit={t('ui-add')} run={add}>
      <div>
        <Segments
          label={t('ui-hook-when')}
          values={EVENTS}
          value={event}
          name={(one) => t(`ui-hook-event-${one}`)}
          onchange={(one) => (event = one)}
        />
      </div>
      {#if event !== 'end'}
        <Field label={t('ui-hook-tools')} placeholder="write_file|edit_file" bind:value={tools} />
      {/if}
      <Field label={t('ui-hook-command')} placeholder="cargo fmt" required bind:value={command} />
    </Form>
  </div>
</Section>
<Section title={t('ui-server-from-folder')} means={t('ui-hooks-from-folder')}>
  <div class="padded stack"><FromFolder onadded={query.refresh} /></div>
</Section>

<style>
  .words {
    flex-basis: 220px;
    overflow-wrap: anywhere;
  }

  .mono {
    font-size: 13px;
  }
</style>
