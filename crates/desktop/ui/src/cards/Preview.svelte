<!-- @component One part of what a card shows. A command, and data that would leave, are shown whole. -->
<script lang="ts">
  import { Info } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import { t } from '../lib/words.svelte';
  import type { Preview } from '../protocol';
  import Code from '../text/Code.svelte';
  import Counts from '../text/Counts.svelte';
  import Diff from '../text/Diff.svelte';

  const { preview }: { preview: Preview } = $props();
</script>

{#if preview.type === 'diff'}
  <figure>
    <figcaption class="row">
      <span class="grow">{preview.path}</span>
      <Counts added={preview.added} removed={preview.removed} />
    </figcaption>
    <Diff diff={preview} />
  </figure>
{:else if preview.type === 'code' && preview.spans.length > 0}
  <figure>
    <pre class="verbatim">{#each preview.spans as { text, uncovered }, index (index)}{#if uncovered}<mark
            >{text}</mark
          >{:else}{text}{/if}{/each}</pre>
  </figure>
  {@render fact(t('ui-card-uncovered'))}
{:else if preview.type === 'code'}
  <figure><pre class="verbatim"><Code language={preview.language} text={preview.text} /></pre></figure>
{:else if preview.type === 'data'}
  <figure>
    <figcaption>{preview.label}</figcaption>
    <pre class="verbatim">{preview.text}</pre>
  </figure>
{:else}
  {@render fact(preview.text)}
{/if}

{#snippet fact(text: string)}
  <p class="fact muted"><span><Icon icon={Info} size={14} /></span>{text}</p>
{/snippet}

<style>
  figure {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--sunken);
  }

  figcaption {
    padding: 6px 12px;
    border-bottom: 1px solid var(--line);
    font-size: 12.5px;
    font-weight: 550;
  }

  pre {
    padding: 10px 12px;
    font-size: 13px;
  }

  mark {
    padding: 2px 0;
    border-bottom: 2px solid var(--ask);
    background: var(--ask-soft);
    color: inherit;
  }

  .fact {
    display: flex;
    gap: 7px;
    padding-left: 2px;
    font-size: 13px;

    span {
      padding-top: 3px;
    }
  }
</style>
