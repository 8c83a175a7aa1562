<!-- @component A button with a menu. The menu closes once a button with the class `option` is chosen. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { arrowed } from '../lib/keys';

  const GAP = 6;

  interface Props {
    /** What the menu is for. */
    label: string;
    class?: string;
    width?: number;
    /** What the button shows. */
    face: Snippet;
    children: Snippet;
  }

  const { label, class: look = 'button quiet', width = 280, face, children }: Props = $props();
  const id = $props.id();
  let button: HTMLElement;
  let menu: HTMLElement;
  let open = $state(false);

  /** Where it opens next, if not at its button. */
  let anchor: DOMRect | undefined;

  /** Opens it under the pointer, so that letting go of the pointer's button does not close it again. */
  export function openAt(x: number, y: number) {
    anchor = new DOMRect(x - 4, y + GAP + 4, 8, -2 * (GAP + 4));
    menu.showPopover();
  }

  /** Puts the menu on the side of its button that has more room. */
  function place() {
    const { left, right, y: top, height } = anchor ?? button.getBoundingClientRect();
    const bottom = top + height;
    anchor = undefined;
    const upwards = top > innerHeight - bottom;
    Object.assign(menu.style, {
      left: `${Math.max(GAP, Math.min(left > innerWidth / 2 ? right - width : left, innerWidth - width - GAP))}px`,
      top: upwards ? 'auto' : `${bottom + GAP}px`,
      bottom: upwards ? `${innerHeight - top + GAP}px` : 'auto',
      maxHeight: `${Math.min(460, (upwards ? top : innerHeight - bottom) - 2 * GAP)}px`,
    });
  }

  const stops = () => [...menu.querySelectorAll<HTMLElement>('input, button:enabled')];

  function onbeforetoggle(event: ToggleEvent) {
    open = event.newState === 'open';
    if (open) place();
  }

  /** Only now is the menu on show, and can take the focus. */
  function ontoggle() {
    if (open && !menu.contains(document.activeElement)) stops()[0]?.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    const all = stops();
    const next = arrowed(
      event,
      all.findIndex((stop) => stop === document.activeElement),
      all.length,
    );
    if (next !== undefined) all[next]?.focus();
  }

  function onclick({ target }: MouseEvent) {
    if (target instanceof Element && target.closest('button.option')) menu.hidePopover();
  }
</script>

<button bind:this={button} type="button" class={look} popovertarget={id} aria-expanded={open}>
  <span class="for-readers">{label}</span>
  {@render face()}
</button>
<div
  bind:this={menu}
  {id}
  popover="auto"
  role="dialog"
  tabindex="-1"
  aria-label={label}
  style:width="{width}px"
  {onbeforetoggle}
  {ontoggle}
  {onkeydown}
  {onclick}
>
  {#if open}{@render children()}{/if}
</div>

<style>
  button {
    position: relative;
    flex-shrink: 1;
  }

  div {
    right: auto;
    max-width: calc(100vw - 12px);
    padding: 5px;
    border: 1px solid var(--line-strong);
    border-radius: 12px;
    outline: none;
    background: var(--raised);
    box-shadow: var(--shadow-high);
    color: var(--text);
  }

  div :global(.caption) {
    padding: 7px 9px 3px;
  }

  div :global(hr) {
    margin: 5px -5px;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
