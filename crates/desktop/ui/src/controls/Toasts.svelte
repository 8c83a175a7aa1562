<!-- @component Messages that have no place of their own. They stay until they are closed. -->
<script lang="ts">
  import { X } from 'lucide';
  import { t } from '../lib/words.svelte';
  import { toasts } from '../lib/work.svelte';
  import IconButton from './IconButton.svelte';

  const MOST = 3;
</script>

<div class="toasts stack" role="alert">
  {#each [...toasts].slice(-MOST) as text (text)}
    <div class="toast row">
      <p class="grow verbatim">{text}</p>
      <IconButton icon={X} label={t('ui-close')} onclick={() => toasts.delete(text)} />
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    z-index: 10;
    top: 12px;
    left: 50%;
    width: max-content;
    max-width: min(560px, 100vw - 24px);
    transform: translateX(-50%);
  }

  .toast {
    padding: 7px 7px 7px 14px;
    border: 1px solid var(--line-strong);
    border-radius: 12px;
    background: var(--raised);
    box-shadow: var(--shadow-high);
    font-size: 13.5px;
    animation: arrive 0.15s;
  }
</style>
