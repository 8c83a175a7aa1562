<!-- @component A quiet field that narrows a list down. Escape empties it. -->
<script lang="ts">
  import { Search } from 'lucide';
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Icon from './Icon.svelte';

  interface Props extends HTMLInputAttributes {
    label: string;
    value: string;
  }

  let { label, value = $bindable(), ...rest }: Props = $props();

  function clearOnEscape(event: KeyboardEvent) {
    if (event.key !== 'Escape' || value === '') return;
    event.preventDefault();
    value = '';
  }
</script>

<label class="option">
  <Icon icon={Search} />
  <input
    class="grow"
    aria-label={label}
    placeholder={label}
    spellcheck="false"
    autocomplete="off"
    onkeydowncapture={clearOnEscape}
    bind:value
    {...rest}
  />
</label>

<style>
  label {
    color: var(--muted);
    cursor: text;

    &:focus-within {
      outline: 2px solid var(--accent);
      background: var(--raised);
    }
  }

  input {
    outline: none;
    color: var(--text);
    text-overflow: ellipsis;
  }
</style>
