<!-- @component Adds a block or a grant to one class. -->
<script lang="ts">
  import Form from '../../controls/Form.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import type { Class, RuleKind } from '../../protocol';

  /** What a rule for each class is about, and whether the form offers a grant. */
  const FORMS = {
    read: { subject: 'path', grants: false },
    sensitive: { subject: 'path', grants: false },
    change: { subject: 'path', grants: true },
    irreversible: { subject: 'path', grants: false },
    execute: { subject: 'command', grants: true },
    external: { subject: 'host', grants: true },
  } as const;

  const { name, refresh }: { name: Class; refresh: () => Promise<void> } = $props();
  const { subject, grants } = $derived(FORMS[name]);
  let kind = $state<RuleKind>('block');
  let text = $state('');
  let everywhere = $state(false);

  async function add() {
    await ask('add_rule', { kind, everywhere, class: name, [subject]: text.trim() });
    text = '';
    await refresh();
  }
</script>

<Form submit={grants ? t('ui-add') : t('ui-add-block')} inline run={add}>
  {#if grants}
    <select class="input" aria-label={t('ui-rule-kind')} bind:value={kind}>
      <option value="block">{t('ui-add-block')}</option>
      <option value="grant">{subject === 'host' ? t('ui-add-grant-host') : t('ui-add-grant')}</option>
    </select>
  {/if}
  <input
    class="subject input"
    aria-label={t(`ui-subject-${subject}`)}
    placeholder={t(`ui-subject-${subject}`)}
    spellcheck="false"
    required
    bind:value={text}
  />
  <select class="input" aria-label={t('ui-rule-reach')} bind:value={everywhere}>
    <option value={false}>{t('ui-rule-here')}</option>
    <option value={true}>{t('ui-rule-everywhere')}</option>
  </select>
</Form>

<style>
  .subject {
    flex: 1 1 200px;
  }
</style>
