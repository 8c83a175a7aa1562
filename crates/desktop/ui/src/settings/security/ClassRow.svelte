<!-- @component One of the six classes: whether it runs, why, and its tools, blocks and grants. -->
<script lang="ts">
  import { CLASS_ICONS, OUTCOME_TONES } from '../../cards/classes';
  import Fold from '../../controls/Fold.svelte';
  import Switch from '../../controls/Switch.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { attempt } from '../../lib/work.svelte';
  import type { ListedRule, Row, RuleKind } from '../../protocol';
  import NewRule from './NewRule.svelte';
  import RuleLine from './RuleLine.svelte';

  const { row, refresh }: { row: Row; refresh: () => Promise<void> } = $props();

  /** The block that takes a tool away whole, or without a tool, this class. */
  function wholeBlock(tool?: string): ListedRule | undefined {
    return row.blocks.find(
      ({ rule }) => !rule.subject && rule.tool === tool && rule.class === (tool ? undefined : row.class),
    );
  }

  function remove(kind: RuleKind, { id }: ListedRule) {
    attempt(ask('remove_rule', { kind, id }).then(refresh));
  }

  function toggle(tool?: string) {
    const block = wholeBlock(tool);
    if (block) remove('block', block);
    else
      attempt(
        ask('add_rule', {
          kind: 'block',
          everywhere: false,
          ...(tool ? { tool } : { class: row.class }),
        }).then(refresh),
      );
  }
</script>

<Fold icon={CLASS_ICONS[row.class]} title={row.name} detail="{row.covers}. {row.why}">
  {#snippet status()}
    {#if row.blocks.length > 0}<span class="count small muted"
        >{t('ui-block-count', { count: row.blocks.length })}</span
      >{/if}
    {#if row.grants.length > 0}<span class="count small muted"
        >{t('ui-grant-count', { count: row.grants.length })}</span
      >{/if}
    <span class="state badge {OUTCOME_TONES[row.outcome]}">{row.state}</span>
  {/snippet}
  <label class="whole row"
    ><Switch label={t('ui-class-available')} on={!wholeBlock()} onchange={() => toggle()} />{t(
      'ui-class-available',
    )}</label
  >
  <div class="tools">
    {#each row.tools as tool (tool)}
      <label class="row small"
        ><Switch
          label={t(`ui-tool-${tool}`)}
          disabled={row.outcome === 'refuse' && !wholeBlock(tool)}
          on={row.outcome !== 'refuse' && !wholeBlock(tool)}
          onchange={() => toggle(tool)}
        />{t(`ui-tool-${tool}`)}</label
      >
    {/each}
  </div>
  {#each row.blocks as rule (rule.id)}<RuleLine
      kind="block"
      {rule}
      onremove={() => remove('block', rule)}
    />{/each}
  {#each row.grants as rule (rule.id)}<RuleLine
      kind="grant"
      {rule}
      onremove={() => remove('grant', rule)}
    />{/each}
  <NewRule name={row.class} {refresh} />
</Fold>

<style>
  .state {
    min-width: 54px;
    text-align: center;
  }

  .count {
    white-space: nowrap;
  }

  .whole {
    margin-top: 4px;
    font-size: 13.5px;
  }

  .tools {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(190px, 1fr));
    gap: 8px;
    padding: 12px 0;
    border-block: 1px solid var(--line);
  }
</style>
