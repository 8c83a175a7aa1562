<!-- @component A link that never navigates. It previews a file of the folder, or asks before the browser opens. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { layout } from '../state/layout.svelte';

  const { url, base, children }: { url: string; base: string; children: Snippet } = $props();

  /** The address as a browser reads it, so that a look-alike host shows in its `xn--` form. */
  const address = $derived.by(() => {
    try {
      const parsed = new URL(
        url,
        `folder:/${base.split('/').map(encodeURIComponent).join('/')}${base && '/'}`,
      );
      if (['http:', 'https:', 'mailto:'].includes(parsed.protocol))
        return { text: parsed.href, isFile: false };
      const isFile = parsed.protocol === 'folder:' && !url.startsWith('#');
      return isFile ? { text: decodeURIComponent(parsed.pathname.slice(1)), isFile } : undefined;
    } catch {
      return undefined;
    }
  });

  function follow(event: Event) {
    event.preventDefault();
    if (address?.isFile) layout.showFile(address.text);
    else layout.link = address?.text;
  }
</script>

{#if address}
  <span
    role="link"
    tabindex="0"
    title={address.text}
    onclick={follow}
    onkeydown={(event) => event.key === 'Enter' && follow(event)}>{@render children()}</span
  >
{:else}
  {@render children()}
{/if}

<style>
  span {
    border-radius: 3px;
    color: var(--accent);
    cursor: pointer;
    text-decoration: underline;
    text-decoration-thickness: 1px;
    text-underline-offset: 0.18em;
  }
</style>
