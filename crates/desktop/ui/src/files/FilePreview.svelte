<!-- @component A file of the folder, kept current while it is on show. -->
<script lang="ts">
  import { AtSign, FileQuestion, X } from 'lucide';
  import CopyButton from '../controls/CopyButton.svelte';
  import Empty from '../controls/Empty.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import Scroller from '../controls/Scroller.svelte';
  import { ask } from '../lib/ask';
  import { extensionOf, nameOf, parentOf } from '../lib/paths';
  import { sourceOf } from '../lib/pictures';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';

  import { layout } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import Markdown from '../text/Markdown.svelte';
  import Cells from './Cells.svelte';
  import Listing from './Listing.svelte';

  const { path }: { path: string } = $props();
  const query = new Query(
    () => ask('show_file', { path }),
    () => session.tree.revisionOf(parentOf(path)),
  );

  function nameInChat() {
    session.chat?.mention(path);
    layout.showChat();
    document.getElementById('composer')?.focus();
  }
</script>

<header class="bar">
  <h2 class="grow clip" title={path}>{nameOf(path)} <span class="small muted">{parentOf(path)}</span></h2>
  {#if query.value && 'text' in query.value}<CopyButton text={query.value.text} />{/if}
  {#if session.chat}<IconButton icon={AtSign} label={t('ui-mention')} onclick={nameInChat} />{/if}
  <IconButton icon={X} label={t('ui-close-preview')} onclick={() => (layout.preview = undefined)} />
</header>
<Scroller label={path}>
  <div class={{ padded: query.problem }}>
    <Loaded {query}>
      {#snippet children(view)}
        {#if view.type === 'text'}
          <Listing language={extensionOf(path)} text={view.text} />
        {:else if view.type === 'markdown'}
          <article><Markdown text={view.text} base={parentOf(path)} piecewise /></article>
        {:else if view.type === 'table'}
          <Cells rows={view.rows} />
        {:else if view.type === 'image'}
          <article><img src={sourceOf(view)} alt={nameOf(path)} /></article>
        {:else}
          <article><Empty icon={FileQuestion} text={view.why} /></article>
        {/if}
        {#if 'cut' in view && view.cut}<Empty text={t('ui-preview-cut')} />{/if}
      {/snippet}
    </Loaded>
  </div>
</Scroller>

<style>
  header {
    padding-left: 20px;
    border-bottom: 1px solid var(--line);
  }

  h2 span {
    margin-left: 4px;
    font-weight: 400;
  }

  article {
    --prose: 14px;
    padding: 20px;
  }

  img {
    display: block;
    max-width: 100%;
    margin: auto;
    border-radius: var(--radius);
    background: repeating-conic-gradient(var(--chosen) 0 25%, transparent 0 50%) 0 0 / 16px 16px;
  }
</style>
