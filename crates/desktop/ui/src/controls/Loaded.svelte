<!-- @component Shows a query's value, or that it is on its way, or why it failed. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import { t } from '../lib/words.svelte';
  import type { Query } from '../lib/work.svelte';
  import Note from './Note.svelte';
  import Spinner from './Spinner.svelte';

  interface Props {
    query: Query<Value>;
    /** What is being waited for, if that can take long. */
    waiting?: string;
    children: Snippet<[Value]>;
  }

  const { query, waiting, children }: Props = $props();
</script>

{#if query.value !== undefined}
  {@render children(query.value)}
{:else if query.problem}
  <Note text={query.problem}>
    <button class="link" onclick={query.refresh}>{t('ui-try-again')}</button>
  </Note>
{:else}
  <div class="row muted small" aria-busy="true"><Spinner />{waiting}</div>
{/if}

<style>
  /* A quick reply shows no spinner at all. */
  div {
    justify-content: center;
    padding: 20px;
    animation: arrive 0.2s 0.2s backwards;
  }
</style>
