<!-- @component The model's list of steps. -->
<script lang="ts">
  import { Circle, CircleCheck, CircleDot } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import { t } from '../lib/words.svelte';
  import type { Todo } from '../protocol';

  const ICONS = { open: Circle, doing: CircleDot, done: CircleCheck };

  const { steps }: { steps: Todo[] } = $props();
</script>

<ol>
  {#each steps as { text, status }, index (index)}
    <li class={status}>
      <span role="img" aria-label={t(`ui-todo-${status}`)}><Icon icon={ICONS[status]} size={14} /></span
      >{text}
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    gap: 3px;
    margin: 0;
    padding: 8px 12px;
    font-size: 13.5px;
    overflow-wrap: anywhere;
  }

  li {
    display: flex;
    gap: 8px;
  }

  span {
    padding-top: 3px;
    color: var(--muted);
  }

  .done {
    color: var(--muted);
  }

  .doing {
    font-weight: 550;

    span {
      color: var(--accent);
    }
  }
</style>
