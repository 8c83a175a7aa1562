<!-- @component One part of what a card shows. A command, and data that would leave, are shown whole. -->
<script lang="ts">
  import { Info } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import Scroller from '../controls/Scroller.svelte';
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
{:else if preview.type === 'claim'}
  <div class="claim">
    <p class="small muted">{preview.label}</p>
    <blockquote>{preview.text}</blockquote>
  </div>
{:else if preview.type === 'table'}
  <figure>
    <Scroller label={t('ui-files')} --most="300px">
      <table>
        <thead>
          <tr>
            {#each preview.columns as column, index (index)}<th scope="col">{column}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each preview.rows as row, index (index)}
            <tr>
              {#each row as cell, index (index)}<td>{cell}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </Scroller>
  </figure>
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

  .claim {
    padding-left: 11px;
    border-left: 3px solid var(--line);
  }

  blockquote {
    margin: 0;
    font-style: italic;
  }

  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 13px;
  }

  th,
  td {
    padding: 4px 12px;
    text-align: left;
    vertical-align: top;
    white-space: pre-wrap;
  }

  th {
    position: sticky;
    top: 0;
    background: var(--sunken);
    box-shadow: 0 1px var(--line);
    font-weight: 550;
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
