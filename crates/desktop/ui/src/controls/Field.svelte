<!-- @component A text field under its label. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    label: string;
    value: string;
  }

  let { label, value = $bindable(), ...rest }: Props = $props();
</script>

<label class="field">
  <span class="caption">{label}</span>
  <input class="input" spellcheck="false" autocomplete="off" bind:value {...rest} />
</label>
