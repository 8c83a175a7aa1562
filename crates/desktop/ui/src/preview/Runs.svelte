<!-- @component A document's text with its looks. It is drawn as it stands, and never parsed. -->
<script lang="ts">
  import { t } from '../lib/words.svelte';
  import type { Look, Run } from '../protocol';

  const TITLES: Partial<Record<Look, string>> = {
    hidden: 'ui-view-hidden',
    inserted: 'ui-view-tracked-inserted',
    deleted: 'ui-view-tracked-deleted',
  };

  const { runs, query = '' }: { runs: Run[]; query?: string } = $props();
  const pattern = $derived(
    query.trim() &&
      new RegExp(
        `(${query.trim().replace(/[^\p{L}\d]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16) ?? ''}}`)})`,
        'iu',
      ),
  );

  function tagOf({ looks }: Run): string {
    if (looks.includes('removed')) return 'del';
    return looks.includes('added') ? 'ins' : 'span';
  }

  function titleOf({ looks }: Run): string | undefined {
    const title = looks.map((look) => TITLES[look]).find(Boolean);
    return title && t(title);
  }
</script>

{#snippet marked(text: string)}
  {#each pattern ? text.split(pattern) : [text] as piece, index (index)}
    {#if index % 2}<mark>{piece}</mark>{:else}{piece}{/if}
  {/each}
{/snippet}

{#each runs as run (run)}
  {#if run.looks.length === 0}
    {@render marked(run.text)}
  {:else}
    <svelte:element this={tagOf(run)} class={['run', ...run.looks]} title={titleOf(run)}
      >{@render marked(run.text)}</svelte:element
    >
  {/if}
{/each}

<style>
  .run {
    border-radius: 3px;
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }

  .inserted,
  .deleted {
    color: var(--code-name);
    text-decoration: underline;
  }

  .added {
    background: var(--good-soft);
    color: var(--good);
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }

  .removed {
    background: var(--danger-soft);
    color: var(--danger);
  }

  .removed + .added {
    margin-left: 3px;
  }

  .removed,
  .deleted,
  .struck {
    text-decoration: line-through;
  }

  .hidden {
    background: var(--hover);
    color: var(--muted);
    text-decoration: underline dotted;
  }

  .raised,
  .lowered {
    font-size: 0.75em;
    line-height: 1;
    vertical-align: super;
  }

  .lowered {
    vertical-align: sub;
  }

  .label {
    padding: 1px 6px;
    background: var(--chosen);
    color: var(--muted);
    font-size: 12px;
  }

  mark {
    border-radius: 2px;
    background: #ffd500;
    color: #1c201e;
  }
</style>
