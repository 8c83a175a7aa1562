<!--
@component Messages that have no place of their own. Each stays as long as it takes to read, or is pointed at.
In a chat they take room, since they would otherwise cover a card. Elsewhere they are `floating`.
-->
<script lang="ts">
  import { X } from 'lucide';
  import { t } from '../lib/words.svelte';
  import { toasts } from '../lib/work.svelte';
  import Message from '../text/Message.svelte';
  import IconButton from './IconButton.svelte';

  const MOST = 3;

  const { floating = false }: { floating?: boolean } = $props();
</script>

<div class={['toasts', { floating }]} role="alert">
  {#each [...toasts].slice(-MOST) as text (text)}
    <div
      class="toast row"
      style:--time="{6000 + 70 * text.length}ms"
      onanimationend={() => toasts.delete(text)}
    >
      <p class="grow verbatim"><Message {text} /></p>
      <IconButton icon={X} label={t('ui-close')} onclick={() => toasts.delete(text)} />
    </div>
  {/each}
</div>

<style>
  .toasts {
    flex: none;
    align-self: center;
    width: max-content;
    max-width: min(560px, 100% - 24px);
  }

  .floating {
    position: fixed;
    z-index: 10;
    top: 12px;
    left: 50%;
    transform: translateX(-50%);

    .toast {
      box-shadow: var(--shadow-high);
    }
  }

  .toast {
    margin-bottom: 8px;
    padding: 7px 7px 7px 14px;
    border: 1px solid var(--line-strong);
    border-radius: 12px;
    background: var(--raised);
    font-size: 13.5px;
    /* It is a timer and no motion, so it also runs where motion is turned off. */
    animation: linger var(--time) step-end !important;

    &:hover,
    &:focus-within {
      animation-play-state: paused !important;
    }
  }

  @keyframes linger {
    to {
      opacity: 0;
    }
  }
</style>
