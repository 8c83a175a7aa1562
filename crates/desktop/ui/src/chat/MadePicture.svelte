<!-- @component A picture that the agent generated, as long as its file is there. -->
<script lang="ts">
  import { ask } from '../lib/ask';
  import { parentOf } from '../lib/paths';
  import { sourceOf } from '../lib/pictures';
  import { Query } from '../lib/work.svelte';
  import { layout } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';

  const { path }: { path: string } = $props();
  const file = new Query(
    () => ask('show_file', { path, as_text: false }),
    () => session.tree.revisionOf(parentOf(path)),
  );
</script>

{#if file.value?.type === 'image'}
  <button onclick={() => layout.showFile(path)}><img src={sourceOf(file.value)} alt={path} /></button>
{/if}

<style>
  button {
    display: block;
    margin: 4px 0 10px 24px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 12px;
  }

  img {
    display: block;
    max-width: 100%;
    max-height: 320px;
  }
</style>
