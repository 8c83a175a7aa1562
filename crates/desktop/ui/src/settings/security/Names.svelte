<!-- @component The file names that Snotra guards on its own, each group with its reason. -->
<script lang="ts">
  import Loaded from '../../controls/Loaded.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { Query } from '../../lib/work.svelte';

  const query = new Query(() => ask('list_names', {}));
</script>

{#snippet line(label: string, patterns: string[])}
  {#if patterns.length > 0}
    <p class={['patterns row wrap small', { muted: label }]}>
      {label}{#each patterns as pattern, index (index)}<code>{pattern}</code>{/each}
    </p>
  {/if}
{/snippet}

<Loaded {query}>
  {#snippet children(groups)}
    {#each groups as group (group.reason)}
      <div>
        <p><strong>{group.effect}:</strong> {group.reason}</p>
        {@render line('', group.patterns)}
        {@render line(t('names-only'), group.only)}
        {@render line(t('names-except'), group.exceptions)}
      </div>
    {/each}
  {/snippet}
</Loaded>

<style>
  .patterns {
    gap: 4px;
    margin-top: 4px;
  }

  code {
    padding: 0 6px;
    border: 1px solid var(--line);
    border-radius: 5px;
    background: var(--sunken);
    font-size: 12px;
  }
</style>
