<!-- @component One of the six classes: whether it runs, why, and its tools, blocks and grants. -->
<script lang="ts">
  import { CLASS_ICONS, OUTCOME_TONES } from '../../cards/classes';
  import Fold from '../../controls/Fold.svelte';
  import Switch from '../../controls/Switch.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { attempt } from '../../lib/work.svelte';
  import type { BlockMatches, Row, RuleKind, Switch as Position } from '../../protocol';
  import NewRule from './NewRule.svelte';
  import RuleLine from './RuleLine.svelte';

  interface Props {
    row: Row;
    matches: BlockMatches[] | undefined;
    refresh: () => Promise<void>;
  }

  const { row, matches, refresh }: Props = $props();

  function remove(kind: RuleKind, id: string) {
    attempt(ask('remove_rule', { kind, id }).then(refresh));
  }

  /** Switches a tool, or without one, this class. */
  function toggle(position: Position, tool?: string) {
    const subject = tool ? { tool } : { class: row.class };
    if (position.type === 'off') remove('block', position.block);
    else attempt(ask('add_rule', { kind: 'block', everywhere: false, ...subject }).then(refresh));
  }
</script>

{#snippet control(label: string, position: Position, tool?: string)}
  <Switch
    {label}
    on={position.type === 'on'}
    disabled={position.type === 'overruled'}
    onchange={() => toggle(position, tool)}
  />{label}
{/snippet}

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
  <label class="whole row">{@render control(t('ui-class-available'), row.switch)}</label>
  {#if row.tool_switches.length > 0}
    <div class="tools">
      {#each row.tool_switches as [tool, position] (tool)}
        <label class="row small">{@render control(t(`ui-tool-${tool}`), position, tool)}</label>
      {/each}
    </div>
  {:else}
    <p class="small muted">
      {t('ui-class-tools', { tools: row.tools.map((tool) => t(`ui-tool-${tool}`)).join(', ') })}
    </p>
  {/if}
  {#each row.blocks as rule (rule.id)}
    <RuleLine
      kind="block"
      {rule}
      matches={matches?.find(({ id }) => id === rule.id)}
      onremove={() => remove('block', rule.id)}
    />
  {/each}
  {#each row.grants as rule (rule.id)}
    <RuleLine kind="grant" {rule} onremove={() => remove('grant', rule.id)} />
  {/each}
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
