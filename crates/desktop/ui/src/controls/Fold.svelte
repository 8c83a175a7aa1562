<!-- @component A row of a panel that opens. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import { untrack, type Snippet } from 'svelte';
  import Chevron from './Chevron.svelte';
  import Icon from './Icon.svelte';

  interface Props {
    icon: IconNode;
    title: string;
    detail: string;
    /** Whether it is open at first. */
    open?: boolean;
    /** How things stand, at the end of the row. */
    status?: Snippet;
    children: Snippet;
  }

  const { icon, title, detail, open: atFirst = false, status, children }: Props = $props();
  let open = $state(untrack(() => atFirst));
</script>

<div>
  <button class="row" aria-expanded={open} onclick={() => (open = !open)}>
    <span class="muted"><Icon {icon} size={18} /></span>
    <span class="words grow">
      <strong>{title}</strong>
      <span class="small muted">{detail}</span>
    </span>
    {@render status?.()}
    <Chevron {open} />
  </button>
  {#if open}<div class="inside stack">{@render children()}</div>{/if}
</div>

<style>
  button {
    gap: 12px;
    width: 100%;
    padding: 10px 14px;
    border-radius: 11px;
    outline-offset: -2px;
  }

  .words {
    display: grid;
    line-height: 1.4;
    overflow-wrap: anywhere;
  }

  strong {
    font-weight: 550;
  }

  .inside {
    padding: 2px 14px 14px 44px;
  }
</style>
