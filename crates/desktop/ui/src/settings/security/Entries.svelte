<!-- @component A list of patterns, paths or names, changed in place. -->
<script lang="ts">
  import { X } from 'lucide';
  import Field from '../../controls/Field.svelte';
  import Form from '../../controls/Form.svelte';
  import IconButton from '../../controls/IconButton.svelte';
  import { t } from '../../lib/words.svelte';
  import { attempt } from '../../lib/work.svelte';

  interface Props {
    label: string;
    example: string;
    entries: string[];
    change: (entry: string, listed: boolean) => Promise<unknown>;
  }

  const { label, example, entries, change }: Props = $props();
  let text = $state('');

  async function add() {
    await change(text.trim(), true);
    text = '';
  }
</script>

<div class="padded stack">
  <Form submit={t('ui-add')} inline run={add}>
    <Field {label} placeholder={t('ui-for-example', { example })} required bind:value={text} />
  </Form>
  {#if entries.length > 0}
    <ul class="bare row wrap">
      {#each entries as entry (entry)}
        <li class="row">
          <span class="mono verbatim">{entry}</span>
          <IconButton
            icon={X}
            label={t('ui-remove-named', { name: entry })}
            onclick={() => attempt(change(entry, false))}
          />
        </li>
      {/each}
    </ul>
  {/if}
</div>

<style>
  li {
    gap: 2px;
    padding-left: 10px;
    border-radius: var(--radius);
    background: var(--hover);
  }
</style>
