<!-- @component Markdown from a model or a file. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Pieces from '../controls/Pieces.svelte';
  import { ask } from '../lib/ask';
  import type { NamedFile } from '../protocol';
  import { markdownParser } from './markdown';
  import { plainText, withFiles } from './named';
  import Nodes from './Nodes.svelte';

  /** An answer that is streaming in is looked through once it pauses for this long. */
  const PAUSE_MS = 200;
  /** About as many blocks as fill the view. */
  const SCREENFUL = 16;

  interface Props {
    text: string;
    /** The directory from which links to files start. */
    base?: string;
    /** Whether it is drawn only as far as it has been scrolled. */
    piecewise?: boolean;
    /** Whether the names of the folder's files become links. */
    linksFiles?: boolean;
    /** If this is true at first, only the last screenful is drawn until it turns false. */
    endOnly?: boolean;
  }

  const { text, base = '', piecewise = false, linksFiles = false, endOnly = false }: Props = $props();
  const parse = markdownParser();
  const parsed = $derived(parse(text));
  let files = $state.raw<NamedFile[]>([]);
  const blocks = $derived(withFiles(parsed, files));
  const deferred = untrack(() => (endOnly ? Math.max(0, parsed.length - SCREENFUL) : 0));

  $effect(() => {
    if (!linksFiles || !/\.\d*[a-z]/i.test(text)) return;
    // Without a reply, the names stay text.
    const look = async () =>
      (files = await ask('find_named_files', { text: plainText(parsed) }).catch(() => []));
    const timer = setTimeout(() => void look(), PAUSE_MS);
    return () => clearTimeout(timer);
  });
</script>

<div>
  {#if deferred > 0 && !endOnly}<Nodes nodes={blocks.slice(0, deferred)} {base} />{/if}
  <Pieces total={blocks.length} step={piecewise ? 30 : Infinity}
    >{#snippet children(count)}<Nodes nodes={blocks.slice(deferred, count)} {base} />{/snippet}</Pieces
  >
</div>

<style>
  div {
    font-size: var(--prose, 15px);
    line-height: 1.62;
    overflow-wrap: break-word;
  }

  div :global {
    > * + *,
    blockquote > * + * {
      margin-top: 0.8em;
    }

    li + li,
    li > :is(ul, ol, p + p, figure) {
      margin-top: 0.3em;
    }

    :is(h1, h2, h3, h4, h5, h6) {
      font-size: 1em;
      font-weight: 620;
      letter-spacing: -0.01em;
      line-height: 1.3;

      &:not(:first-child) {
        margin-top: 1.35em;
      }
    }

    h1 {
      font-size: 1.4em;
    }

    h2 {
      font-size: 1.18em;
    }

    :is(strong, th) {
      font-weight: 620;
    }

    :is(ul, ol) {
      padding-left: 1.5em;
    }

    li:has(> .task, > p > .task) {
      list-style: none;
    }

    .task {
      float: left;
      margin: 0.28em 0 0 -1.45em;
      color: var(--muted);
    }

    li::marker {
      color: var(--muted);
    }

    :not(pre) > code {
      padding: 0.12em 0.36em;
      border-radius: 5px;
      background: var(--chosen);
      font-size: 0.85em;
    }

    blockquote {
      padding-left: 1em;
      border-left: 3px solid var(--line-strong);
      color: var(--muted);
    }

    hr {
      margin-block: 1.4em;
      border: 0;
      border-top: 1px solid var(--line);
    }

    table {
      min-width: 100%;
      border-collapse: collapse;
      font-size: 0.93em;
      font-variant-numeric: tabular-nums;
    }

    :is(th, td) {
      padding: 0.45em 1.2em 0.45em 0;
      border-bottom: 1px solid var(--line);
      text-align: start;
      vertical-align: top;

      &:last-child {
        padding-right: 0;
      }
    }

    th {
      border-color: var(--line-strong);
    }
  }
</style>
