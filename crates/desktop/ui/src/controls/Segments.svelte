<!-- @component One of a few. Like a switch, it shows only what is stored. -->
<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string;
    values: readonly Value[];
    value: Value;
    name: (value: Value) => string;
    onchange: (value: Value) => void;
  }

  const { label, values, value, name, onchange }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each values as one (one)}
    <button type="button" aria-pressed={one === value} onclick={() => one !== value && onchange(one)}
      >{name(one)}</button
    >
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex-wrap: wrap;
    align-self: center;
    padding: 2px;
    border-radius: 9px;
    background: var(--chosen);
  }

  button {
    padding: 3px 11px;
    border: 1px solid transparent;
    border-radius: 7px;
    color: var(--muted);
    font-size: 13px;
    font-weight: 500;
    white-space: nowrap;

    &:hover {
      color: var(--text);
    }

    &[aria-pressed='true'] {
      border-color: var(--edge);
      background: var(--raised);
      color: var(--text);
    }
  }
</style>
