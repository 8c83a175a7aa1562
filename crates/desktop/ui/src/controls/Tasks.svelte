<!-- @component Work in the background, with how far it has come. -->
<script lang="ts">
  import { session } from '../state/session.svelte';
</script>

{#each session.tasks.values() as { task, label, done, total } (task)}
  <label class="small muted">
    <span class="clip">{label}</span>
    {#if total}<progress value={done} max={total}></progress>{/if}
  </label>
{/each}

<style>
  label {
    display: grid;
    gap: 5px;
    padding: 6px 9px;
    animation: arrive 0.2s 0.4s backwards;
  }

  progress {
    width: 100%;
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    appearance: none;

    &::-webkit-progress-bar {
      background: var(--line-strong);
    }

    &::-webkit-progress-value {
      background: var(--accent);
    }
  }
</style>
