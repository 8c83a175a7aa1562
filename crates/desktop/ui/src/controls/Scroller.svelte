<!-- @component Content that may not fit. The keyboard can reach it, so that it can be scrolled. -->
<script lang="ts">
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    label: string;
  }

  const { label, children, ...rest }: Props = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" tabindex="0" aria-label={label} {...rest}>{@render children?.()}</div>

<style>
  div {
    position: relative;
    flex: 1 1 auto;
    min-height: 0;
    max-height: var(--most, none);
    overflow: auto;
    outline-offset: -2px;
  }
</style>
