<!-- @component Fields with a button. It shows in place why it failed, and keeps what was typed. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Action, submitted } from '../lib/work.svelte';
  import Note from './Note.svelte';
  import Spinner from './Spinner.svelte';

  interface Props {
    /** The button's label. */
    submit: string;
    /** Whether the fields and the button share one line. */
    inline?: boolean;
    hint?: string;
    run: () => Promise<unknown>;
    children: Snippet;
  }

  const { submit, inline = false, hint, run, children }: Props = $props();
  const action = new Action();
  /** Whether something was typed that leaving would lose. */
  let isUnsaved = $state(false);

  function oninput({ currentTarget }: { currentTarget: HTMLFormElement }) {
    const fields = currentTarget.querySelectorAll<HTMLInputElement>('input, textarea');
    isUnsaved = [...fields].some(({ value }) => value !== '');
  }

  async function save() {
    await run();
    isUnsaved = false;
  }
</script>

<form class="stack" data-unsaved={isUnsaved} {oninput} onsubmit={submitted(() => action.run(save))}>
  <div class={inline ? 'inline row wrap' : 'stack'}>
    {@render children()}
    <button class="button"
      >{#if action.busy}<Spinner />{/if}{submit}</button
    >
  </div>
  <Note text={action.problem} />
  {#if hint}<p class="small muted">{hint}</p>{/if}
</form>

<style>
  form {
    gap: 8px;
  }

  .inline {
    align-items: flex-end;
  }

  button {
    align-self: flex-end;
  }
</style>
