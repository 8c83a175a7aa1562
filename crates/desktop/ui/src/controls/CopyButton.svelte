<!-- @component Puts a text on the clipboard, and says for a moment that it has. -->
<script lang="ts">
  import { Check, Copy } from 'lucide';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import IconButton from './IconButton.svelte';

  const { text }: { text: string } = $props();
  let copied = $state(false);

  async function copy() {
    await navigator.clipboard.writeText(text);
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }
</script>

<IconButton
  icon={copied ? Check : Copy}
  label={copied ? t('ui-copied') : t('ui-copy')}
  onclick={() => attempt(copy())}
/>
