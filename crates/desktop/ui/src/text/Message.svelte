<!-- @component A message from the catalogue. What it has between backticks is a command, and drawn as one. -->
<script lang="ts">
  const { text }: { text: string } = $props();
</script>

{#each text.split(/`([^`\n]+)`/) as piece, index (index)}{#if index % 2}<code>{piece}</code
    >{:else}{piece}{/if}{/each}
