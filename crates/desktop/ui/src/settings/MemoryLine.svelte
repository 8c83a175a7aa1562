<!-- @component One memory, which can be edited in place or removed. -->
<script lang="ts">
  import { Pencil, Trash2 } from 'lucide';
  import Form from '../controls/Form.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Memory } from '../protocol';

  const { memory, onchange }: { memory: Memory; onchange: () => Promise<void> } = $props();
  let edited = $state<string>();

  async function save() {
    await ask('edit_memory', { id: memory.id, text: edited ?? memory.text });
    await onchange();
    edited = undefined;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    edited = undefined;
  }
</script>

<div class="padded" data-memory={memory.id}>
  {#if edited === undefined}
    <div class="row">
      <p class="grow">{memory.text}</p>
      <span class="badge">{memory.everywhere ? t('memory-everywhere') : t('memory-here')}</span>
      <IconButton icon={Pencil} label={t('ui-memory-edit')} onclick={() => (edited = memory.text)} />
      <IconButton
        icon={Trash2}
        label={t('ui-memory-forget')}
        onclick={() => attempt(ask('remove_memory', { id: memory.id }).then(onchange))}
      />
    </div>
  {:else}
    <Form inline submit={t('ui-memory-save')} run={save}>
      <input
        class="input grow"
        aria-label={t('ui-memory-text')}
        bind:value={edited}
        {onkeydown}
        {@attach (field) => field.focus()}
      />
    </Form>
  {/if}
</div>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
