<!-- @component A link that never navigates. It previews a file of the folder, or asks before the browser opens. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { ask } from '../lib/ask';
  import { attempt } from '../lib/work.svelte';
  import type { NamedFile } from '../protocol';
  import { layout } from '../state/layout.svelte';

  interface Props {
    url: string;
    base: string;
    /** The file that it leads to, if that is known already. */
    file?: NamedFile;
    children: Snippet;
  }

  const { url, base, file, children }: Props = $props();

  /** The address as a browser reads it, so that a look-alike host shows in its `xn--` form. */
  const address = $derived.by(() => {
    if (file) return { text: file.path, isFile: true };
    try {
      const parsed = new URL(
        url,
        `folder:/${base.split('/').map(encodeURIComponent).join('/')}${base && '/'}`,
      );
      if (['http:', 'https:', 'mailto:'].includes(parsed.protocol))
        return { text: parsed.href, isFile: false };
      const isFile = parsed.protocol === 'folder:' && !url.startsWith('#');
      return isFile
        ? { text: decodeURIComponent(parsed.pathname.slice(1) + parsed.hash), isFile }
        : undefined;
    } catch {
      return undefined;
    }
  });

  /** The address may name a place too, as `a.pdf#page=3` and `src/main.rs:42` do. */
  async function showFile(text: string) {
    const named = file ?? (await ask('find_named_files', { text })).find(({ start }) => start === 0);
    layout.showFile(named?.path ?? text.replace(/#.*/, ''), { place: named?.place ?? undefined });
  }

  function follow(event: Event) {
    event.preventDefault();
    if (address?.isFile) attempt(showFile(address.text));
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
