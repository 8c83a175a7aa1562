<!-- @component A block or a grant, which can be removed. -->
<script lang="ts">
  import { X } from 'lucide';
  import IconButton from '../../controls/IconButton.svelte';
  import { t } from '../../lib/words.svelte';
  import type { BlockMatches, ListedRule, RuleKind } from '../../protocol';
  import { session } from '../../state/session.svelte';

  interface Props {
    kind: RuleKind;
    rule: ListedRule;
    /** Whether it holds for one chat only. */
    forChat?: boolean;
    matches?: BlockMatches;
    onremove: () => void;
  }

  const { kind, rule, forChat = false, matches, onremove }: Props = $props();
  /** A rule of another folder names that in its text. */
  const reach = $derived.by(() => {
    if (forChat) return undefined;
    if (rule.rule.folder === undefined) return t('ui-rule-everywhere');
    return rule.rule.folder === session.folder?.path ? t('ui-rule-here') : undefined;
  });

  function inWords({ count, examples }: BlockMatches): string {
    const words = { examples: examples.join(', '), count: count - examples.length };
    return words.count > 0 ? t('ui-rule-matches-more', words) : t('ui-rule-matches', words);
  }
</script>

<div class="rule row">
  <span class="badge {kind === 'block' ? 'danger' : 'good'}">{t(`ui-rule-${kind}`)}</span>
  <div class="grow">
    <p>{rule.text} <span class="id small muted">{rule.id}</span></p>
    {#if matches?.count === 0}
      <p class="small unmatched">{t('ui-rule-matches-nothing')}</p>
    {:else if matches}
      <p class="small muted">{inWords(matches)}</p>
    {/if}
    {#if rule.note}<p class="small muted">{rule.note}</p>{/if}
  </div>
  {#if reach}<span class="badge">{reach}</span>{/if}
  <IconButton icon={X} label={t('ui-remove-named', { name: rule.text })} onclick={onremove} />
</div>

<style>
  .unmatched {
    color: var(--ask);
  }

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
