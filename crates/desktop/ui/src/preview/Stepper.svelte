<!-- @component Steps through matches or changes, and on from the last to the first. -->
<script lang="ts">
  import { ChevronDown, ChevronUp } from 'lucide';
  import IconButton from '../controls/IconButton.svelte';
  import { formatNumber, t } from '../lib/words.svelte';

  interface Props {
    at: number;
    count: number;
    /** Whether there are more than can be stepped through. */
    cut?: boolean;
    previous: string;
    next: string;
    onstep: (at: number) => void;
  }

  const { at, count, cut = false, previous, next, onstep }: Props = $props();
</script>

<span class="muted" role="status"
  >{t('ui-find-position', { at: at + 1, count: formatNumber(count) + (cut ? '+' : '') })}</span
>
<IconButton icon={ChevronUp} label={previous} onclick={() => onstep((at + count - 1) % count)} />
<IconButton icon={ChevronDown} label={next} onclick={() => onstep((at + 1) % count)} />

<style>
  span {
    margin: 0 4px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
