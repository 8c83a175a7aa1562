<!-- @component Where a message is typed. It grows with its text, and completes `@file` and `/skill`. -->
<script lang="ts">
  import { tick } from 'svelte';
  import Icon from '../controls/Icon.svelte';
  import { arrowed, isSend } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import { layout } from '../state/layout.svelte';
  import { complete, fitting, stubAt, type Completion } from './mentions';

  interface Props {
    text: string;
    placeholder: string;
    onsend: () => void;
    onpaste: (event: ClipboardEvent) => void;
  }

  let { text = $bindable(), placeholder, onsend, onpaste }: Props = $props();
  const id = $props.id();
  let field: HTMLTextAreaElement;
  /** Where the user last typed. It is forgotten when the caret moves on, which closes the list. */
  let caret = $state<number>();
  let chosen = $state(0);
  const stub = $derived(caret === undefined ? undefined : stubAt(text, caret));
  const query = new Query(async () => stub && complete(stub));
  const completions = $derived(stub && fitting(query.value, stub));

  $effect(() => {
    if (!layout.chatCovered) field.focus();
  });

  async function accept(completion: Completion) {
    if (!stub) return;
    const head = `${text.slice(0, stub.start)}${completion.text} `;
    text = head + text.slice(caret).replace(/^ /, '');
    caret = undefined;
    await tick();
    field.setSelectionRange(head.length, head.length);
  }

  function oninput() {
    caret = field.selectionStart;
    chosen = 0;
  }

  function onkeydown(event: KeyboardEvent) {
    const completion = completions?.[chosen];
    chosen = arrowed(event, chosen, completions?.length ?? 0) ?? chosen;
    if (['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(event.key)) caret = undefined;
    if (completion && (isSend(event) || event.key === 'Tab')) void accept(completion);
    else if (completions && event.key === 'Escape') caret = undefined;
    else if (isSend(event)) onsend();
    else return;
    event.preventDefault();
  }
</script>

{#if completions?.length}
  <div {id} class="completions" role="listbox" aria-label={t('ui-completions')}>
    {#each completions as completion, index (completion.text)}
      <button
        id="{id}-{index}"
        type="button"
        class="option"
        role="option"
        tabindex="-1"
        aria-selected={index === chosen}
        onmousedown={(event) => event.preventDefault()}
        onclick={() => accept(completion)}
      >
        <span class="muted"><Icon icon={completion.icon} /></span>
        <span class="clip">{completion.name}</span>
        <span class="clip grow small muted">{completion.detail}</span>
      </button>
    {/each}
  </div>
{:else if completions && stub}
  <p class="completions none small muted" role="status">
    {stub.sign === '@' ? t('ui-no-file-found') : t('ui-no-skill-found')}
  </p>
{/if}
<div class="sizer verbatim" data-text={text}>
  <textarea
    bind:this={field}
    bind:value={text}
    id="composer"
    rows="1"
    aria-label={t('ui-message')}
    aria-autocomplete="list"
    aria-controls={completions?.length ? id : undefined}
    aria-activedescendant={completions?.[chosen] ? `${id}-${chosen}` : undefined}
    {placeholder}
    {oninput}
    {onkeydown}
    {onpaste}
    onblur={() => (caret = undefined)}
    onclick={() => (caret = undefined)}
  ></textarea>
</div>

<style>
  /* An unseen copy of the text gives the field its height. */
  .sizer {
    position: relative;
    min-height: 48px;
    max-height: 36vh;
    overflow: hidden;
    font-size: 15px;

    &::after {
      content: attr(data-text) ' ';
      display: block;
      visibility: hidden;
    }
  }

  .sizer::after,
  textarea {
    padding: 14px 16px 6px;
  }

  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    outline: none;
    resize: none;

    &:placeholder-shown {
      overflow: hidden;
      white-space: nowrap;
    }
  }

  .completions {
    position: absolute;
    z-index: 2;
    inset: auto 0 calc(100% + 6px);
    padding: 5px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow-high);
  }

  .none {
    padding: 10px 16px;
  }
</style>
