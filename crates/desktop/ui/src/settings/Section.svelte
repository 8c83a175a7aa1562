<!-- @component A group of settings under a heading. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, means, children }: { title?: string; means?: string; children: Snippet } = $props();
</script>

<section>
  {#if title}<h2>{title}</h2>{/if}
  {#if means}<p class="muted">{means}</p>{/if}
  <div class="panel">{@render children()}</div>
</section>

<style>
  section {
    margin-top: 28px;
  }

  h2 {
    font-size: 15px;
  }

  p {
    font-size: 13px;
  }

  .panel:not(:first-child) {
    margin-top: 10px;
  }
</style>
