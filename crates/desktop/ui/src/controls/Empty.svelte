<!-- @component Stands where there is nothing to show, and says why. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import Icon from './Icon.svelte';

  const { text, icon }: { text: string; icon?: IconNode } = $props();
</script>

<div class="muted">
  {#if icon}<Icon {icon} size={24} />{/if}
  <p>{text}</p>
</div>

<style>
  div {
    display: grid;
    gap: 10px;
    place-content: center;
    justify-items: center;
    padding: 20px;
    font-size: 13px;
    text-align: center;
  }

  p {
    max-width: 52ch;
    overflow-wrap: anywhere;
  }
</style>
