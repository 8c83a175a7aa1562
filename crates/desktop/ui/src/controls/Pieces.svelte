<!-- @component Draws more of something long each time that its end comes into sight. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { inSight } from '../lib/sight';

  interface Props {
    total: number;
    /** How much is added at a time. */
    step: number;
    /** Draws so many from the start. */
    children: Snippet<[number]>;
  }

  const { total, step, children }: Props = $props();
  let steps = $state(1);
</script>

{@render children(Math.min(total, steps * step))}
{#if steps * step < total}
  {#key steps}<div {@attach inSight(() => steps++)}></div>{/key}
{/if}

<style>
  div {
    position: sticky;
    left: 0;
    height: 40px;
  }
</style>
