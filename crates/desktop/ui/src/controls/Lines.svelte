<!-- @component A field of several lines under its label. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';

  interface Props extends HTMLTextareaAttributes {
    label: string;
    value: string;
  }

  let { label, value = $bindable(), ...rest }: Props = $props();
</script>

<label class="field">
  <span class="caption">{label}</span>
  <textarea class="input mono" rows="2" spellcheck="false" bind:value {...rest}></textarea>
</label>

<style>
  textarea {
    font-size: 12.5px;
  }
</style>
