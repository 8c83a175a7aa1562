<!-- @component The edge of a pane, which the pointer or the arrow keys move. -->
<script lang="ts">
  const STEP = 24;

  interface Props {
    label: string;
    /** The pane's width or height. */
    size: number;
    min: number;
    max: number;
    /** Which edge of its pane it is. */
    edge: 'left' | 'right' | 'top';
  }

  let { label, size = $bindable(), min, max, edge }: Props = $props();
  const sign = $derived(edge === 'right' ? 1 : -1);
  let grabbed = $state<{ at: number; size: number }>();

  const position = (event: PointerEvent) => (edge === 'top' ? event.clientY : event.clientX);

  function resize(from: number, by: number) {
    size = Math.round(Math.max(min, Math.min(max, from + sign * by)));
  }

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }) {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    grabbed = { at: position(event), size: Math.min(size, max) };
  }

  function onpointermove(event: PointerEvent) {
    if (grabbed) resize(grabbed.size, position(event) - grabbed.at);
  }

  function onkeydown({ key }: KeyboardEvent) {
    if (key.startsWith('Arrow')) resize(size, key === 'ArrowLeft' || key === 'ArrowUp' ? -STEP : STEP);
  }
</script>

<!-- A separator that takes the focus is a control in ARIA, which the compiler does not know. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class={[edge, { grabbed }]}
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation={edge === 'top' ? 'horizontal' : 'vertical'}
  aria-valuenow={size}
  aria-valuemin={min}
  aria-valuemax={max}
  {onpointerdown}
  {onpointermove}
  {onkeydown}
  onlostpointercapture={() => (grabbed = undefined)}
></div>

<style>
  div {
    position: absolute;
    z-index: 2;
    border: 2px solid transparent;
    outline: none;
    background-clip: content-box;
    cursor: col-resize;
    transition: background-color 0.15s;

    &:hover,
    &:focus-visible,
    &.grabbed {
      background-color: var(--accent);
    }
  }

  .left {
    inset: 0 auto 0 -4px;
    width: 7px;
  }

  .right {
    inset: 0 -4px 0 auto;
    width: 7px;
  }

  .top {
    inset: -4px 0 auto;
    height: 7px;
    cursor: row-resize;
  }
</style>
