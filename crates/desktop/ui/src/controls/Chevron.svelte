<!-- @component Shows whether something is folded or open. -->
<script lang="ts">
  import { ChevronRight } from 'lucide';
  import Icon from './Icon.svelte';

  const { open }: { open: boolean } = $props();
</script>

<span class={{ open }}><Icon icon={ChevronRight} size={14} /></span>

<style>
  span {
    flex: none;
    color: var(--muted);
  }

  .open {
    transform: rotate(90deg);
  }
</style>
