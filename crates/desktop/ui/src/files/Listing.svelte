<!-- @component Text or code, with the numbers of its lines. -->
<script lang="ts">
  import Code from '../text/Code.svelte';
  import Pieces from '../controls/Pieces.svelte';

  const { language, text }: { language: string; text: string } = $props();
  const lines = $derived(text.replace(/\r?\n$/, '').split('\n'));
</script>

<Pieces total={lines.length} step={200}>
  {#snippet children(count)}
    <div>
      <pre class="numbers muted" aria-hidden="true">{Array.from(
          { length: count },
          (_, index) => index + 1,
        ).join('\n')}</pre>
      <pre><Code {language} text={lines.slice(0, count).join('\n')} /></pre>
    </div>
  {/snippet}
</Pieces>

<style>
  div {
    display: flex;
    width: max-content;
    padding: 14px 20px 14px 0;
  }

  pre {
    line-height: 20px;
  }

  .numbers {
    position: sticky;
    left: 0;
    min-width: 52px;
    padding: 0 16px 0 10px;
    background: var(--ground);
    text-align: right;
    -webkit-user-select: none;
    user-select: none;
  }
</style>
