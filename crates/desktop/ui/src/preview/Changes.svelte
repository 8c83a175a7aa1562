<!-- @component Leads from one change of a review to the next, and at first to the first. -->
<script lang="ts">
  import { t } from '../lib/words.svelte';
  import type { FilePlace } from '../protocol';
  import Stepper from './Stepper.svelte';
  import type { Viewer } from './viewer.svelte';

  const { changes, viewer }: { changes: FilePlace[]; viewer: Viewer } = $props();
  let at = $state(0);

  function goTo(change: number) {
    at = change;
    viewer.goTo(changes[change]);
  }

  $effect(() => goTo(0));
</script>

<div class="strip">
  {#if changes.length > 0}
    <span class="grow muted">{t('ui-review-side-changes')}</span>
    <Stepper
      {at}
      count={changes.length}
      previous={t('ui-review-previous')}
      next={t('ui-review-next')}
      onstep={goTo}
    />
  {:else}
    <span class="muted">{t('ui-review-none')}</span>
  {/if}
</div>
