<!-- @component A problem, a warning or a piece of news, in place. Without a text it takes no room. -->
<script lang="ts">
  import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide';
  import type { Snippet } from 'svelte';
  import Message from '../text/Message.svelte';
  import Icon from './Icon.svelte';

  const ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info, good: CircleCheck };

  interface Props {
    text: string | null | undefined;
    level?: keyof typeof ICONS;
    /** What can be done about it. */
    children?: Snippet;
  }

  const { text, level = 'error', children }: Props = $props();
</script>

{#if text}
  <div class="note {level}" role={level === 'error' ? 'alert' : 'status'}>
    <span class="icon"><Icon icon={ICONS[level]} /></span>
    <p class="grow verbatim"><Message {text} /></p>
    {@render children?.()}
  </div>
{/if}

<style>
  .note {
    display: flex;
    gap: 9px;
    align-items: flex-start;
    padding: 9px 12px;
    border-radius: 10px;
    background: var(--ground-of-note);
    font-size: 13.5px;
  }

  .icon {
    padding-top: 2px;
    color: var(--tone);
  }

  .error {
    --ground-of-note: var(--danger-soft);
    --tone: var(--danger);
  }

  .warning {
    --ground-of-note: var(--ask-soft);
    --tone: var(--ask);
  }

  .info {
    --ground-of-note: var(--hover);
    --tone: var(--muted);
  }

  .good {
    --ground-of-note: var(--good-soft);
    --tone: var(--good);
  }
</style>
