<!-- @component How many lines came and went. -->
<script lang="ts">
  import { formatNumber } from '../lib/words.svelte';

  const { added, removed }: { added: number; removed: number } = $props();
</script>

<span class="counts small">
  {#if added > 0}<span class="added">+{formatNumber(added)}</span>{/if}
  {#if removed > 0}<span class="removed">−{formatNumber(removed)}</span>{/if}
</span>

<style>
  .counts {
    display: flex;
    flex: none;
    gap: 6px;
    font-variant-numeric: tabular-nums;
    font-weight: 500;
  }

  .added {
    color: var(--good);
  }

  .removed {
    color: var(--danger);
  }
</style>
