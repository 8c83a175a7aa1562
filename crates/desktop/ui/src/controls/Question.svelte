<!-- @component Asks before something that is hard to take back. It never stands for the system's dialog. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../lib/words.svelte';

  interface Props {
    title: string;
    /** The label of the button that goes ahead. */
    yes: string;
    danger?: boolean;
    onyes: () => void;
    /** A gentler way to go ahead. */
    other?: { label: string; choose: () => void };
    onclose: () => void;
    children: Snippet;
  }

  const { title, yes, danger = false, onyes, other, onclose, children }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  $effect(() => dialog.showModal());

  function close(then?: () => void) {
    then?.();
    dialog.close();
  }
</script>

<dialog bind:this={dialog} aria-labelledby={id} {onclose}>
  <div class="stack">
    <h2 {id}>{title}</h2>
    {@render children()}
    <div class="row wrap buttons">
      <!-- svelte-ignore a11y_autofocus -->
      <button class="button" autofocus onclick={() => close()}>{t('ui-cancel')}</button>
      {#if other}<button class="button" onclick={() => close(other.choose)}>{other.label}</button>{/if}
      <button class="button {danger ? 'danger' : 'primary'}" onclick={() => close(onyes)}>{yes}</button>
    </div>
  </div>
</dialog>

<style>
  dialog {
    width: 480px;
    margin: auto;
    padding: 22px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow-high);
    color: var(--text);
    overflow-wrap: anywhere;

    &::backdrop {
      background: var(--veil);
    }
  }

  h2 {
    font-size: 16px;
  }

  .buttons {
    justify-content: flex-end;
    margin-top: 8px;
  }
</style>
