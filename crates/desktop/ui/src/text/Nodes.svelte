<!-- @component The elements of parsed Markdown. A picture is never fetched: it becomes a link. -->
<script lang="ts">
  import { Square, SquareCheck } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import Scroller from '../controls/Scroller.svelte';
  import { t } from '../lib/words.svelte';
  import CodeBlock from './CodeBlock.svelte';
  import Link from './Link.svelte';
  import type { Node } from './markdown';

  const { nodes, base }: { nodes: Node[]; base: string } = $props();
</script>

{#snippet all(nodes: Node[])}
  {#each nodes as node, index (index)}
    {#if node.type === 'text'}
      {node.text}
    {:else if node.type === 'code'}
      <CodeBlock language={node.language} text={node.text} />
    {:else if node.type === 'link'}
      <Link url={node.url} {base}>{@render all(node.children)}</Link>
    {:else if node.type === 'file'}
      <Link url="" {base} file={node.file}>{node.file.name}</Link>
    {:else if node.type === 'picture'}
      <Link url={node.url} {base}>{t('ui-linked-picture', { name: node.text || node.url })}</Link>
    {:else if node.type === 'task'}
      <span
        class="task"
        role="checkbox"
        aria-disabled="true"
        aria-checked={node.done}
        aria-label={t('ui-task-done')}><Icon icon={node.done ? SquareCheck : Square} size={15} /></span
      >
    {:else if node.tag === 'table'}
      <Scroller label={t('ui-table')}><table>{@render all(node.children)}</table></Scroller>
    {:else if node.tag === 'ol'}
      <ol start={node.start}>{@render all(node.children)}</ol>
    {:else if node.children.length === 0}
      <svelte:element this={node.tag} />
    {:else}
      <svelte:element this={node.tag} style:text-align={node.align}
        >{@render all(node.children)}</svelte:element
      >
    {/if}
  {/each}
{/snippet}

{@render all(nodes)}
