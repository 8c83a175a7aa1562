<!-- @component Smaller, larger, and back to fitting. -->
<script lang="ts">
  import { Minus, Plus } from 'lucide';
  import IconButton from '../controls/IconButton.svelte';
  import { formatNumber, t } from '../lib/words.svelte';
  import type { Zoom } from './zoom.svelte';

  const { zoom }: { zoom: Zoom } = $props();
</script>

<span class="grow"></span>
<IconButton icon={Minus} label={t('ui-view-zoom-out')} onclick={() => zoom.step(-1)} />
<span class="factor muted">{formatNumber(zoom.factor, { style: 'percent' })}</span>
<IconButton icon={Plus} label={t('ui-view-zoom-in')} onclick={() => zoom.step(1)} />
<button class="button quiet" onclick={() => (zoom.chosen = undefined)}>{t('ui-view-zoom-fit')}</button>

<style>
  .factor {
    min-width: 42px;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
</style>
