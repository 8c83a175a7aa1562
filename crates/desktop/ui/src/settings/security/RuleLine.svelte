<!-- @component A block or a grant, which can be removed. -->
<script lang="ts">
  import { X } from 'lucide';
  import IconButton from '../../controls/IconButton.svelte';
  import { t } from '../../lib/words.svelte';
  import type { ListedRule, RuleKind } from '../../protocol';

  const { kind, rule, onremove }: { kind: RuleKind; rule: ListedRule; onremove: () => void } = $props();
</script>

<div class="rule row">
  <span class="badge {kind === 'block' ? 'danger' : 'good'}">{t(`ui-rule-${kind}`)}</span>
  <div class="grow">
    <p>{rule.text} <span class="id small muted">{rule.id}</span></p>
    {#if rule.note}<p class="small muted">{rule.note}</p>{/if}
  </div>
  <IconButton icon={X} label={t('ui-remove-named', { name: rule.text })} onclick={onremove} />
</div>

<style>
  .rule {
    gap: 10px;
    margin-block: -2px;
    font-size: 13.5px;
    overflow-wrap: anywhere;
  }

  .id {
    margin-left: 4px;
    white-space: nowrap;
  }
</style>
