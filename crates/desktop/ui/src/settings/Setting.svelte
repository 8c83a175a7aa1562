<!-- @component One setting: what it is, what it means, and its control. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, means, children }: { title: string; means?: string | null; children?: Snippet } = $props();
</script>

<div class="setting row wrap padded">
  <div class="words">
    <strong>{title}</strong>
    {#if means}<p class="small muted verbatim">{means}</p>{/if}
  </div>
  {@render children?.()}
</div>

<style>
  .setting {
    gap: 8px 16px;
  }

  .words {
    flex: 1 1 220px;
    line-height: 1.4;
    overflow-wrap: anywhere;
  }

  strong {
    font-weight: 550;
  }
</style>
