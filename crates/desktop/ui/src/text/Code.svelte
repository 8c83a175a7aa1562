<!-- @component Code in colours. It shows at once, and takes on its colours when they are ready. -->
<script lang="ts" module>
  let highlighter = $state.raw<typeof import('./highlight')>();
</script>

<script lang="ts">
  import type { RootContent } from 'hast';

  /** Longer code stays plain, since colouring it would hold up the window. */
  const MOST_CHARACTERS = 30_000;

  const { language, text }: { language: string; text: string } = $props();
  const pieces = $derived(text.length > MOST_CHARACTERS ? undefined : highlighter?.highlight(language, text));

  $effect(() => {
    if (language && !highlighter) void import('./highlight').then((loaded) => (highlighter = loaded));
  });
</script>

{#snippet coloured(pieces: RootContent[])}
  {#each pieces as piece, index (index)}
    {#if piece.type === 'text'}
      {piece.value}
    {:else if piece.type === 'element'}
      <span data-kind={piece.properties.className?.[0]}>{@render coloured(piece.children)}</span>
    {/if}
  {/each}
{/snippet}

{#if pieces}{@render coloured(pieces)}{:else}{text}{/if}

<style>
  [data-kind='keyword'],
  [data-kind='name'],
  [data-kind='selector-tag'] {
    color: var(--code-keyword);
  }

  [data-kind='string'],
  [data-kind='regexp'],
  [data-kind='addition'] {
    color: var(--code-string);
  }

  [data-kind='number'],
  [data-kind='literal'],
  [data-kind='type'],
  [data-kind='variable'],
  [data-kind='deletion'] {
    color: var(--code-number);
  }

  [data-kind='title'],
  [data-kind='section'],
  [data-kind='attr'],
  [data-kind='attribute'],
  [data-kind='built_in'] {
    color: var(--code-name);
  }

  [data-kind='comment'],
  [data-kind='meta'] {
    color: var(--muted);
  }
</style>
