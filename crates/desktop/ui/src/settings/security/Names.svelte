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
    <p class="small muted">{label} <span class="mono verbatim">{patterns.join('  ')}</span></p>
  {/if}
{/snippet}

<Loaded {query}>
  {#snippet children(groups)}
    {#each groups as group (group.reason)}
      <div>
        <p><strong>{group.effect}:</strong> {group.reason}</p>
        <p class="small mono verbatim">{group.patterns.join('  ')}</p>
        {@render line(t('names-only'), group.only)}
        {@render line(t('names-except'), group.exceptions)}
      </div>
    {/each}
  {/snippet}
</Loaded>
