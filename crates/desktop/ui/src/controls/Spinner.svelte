<!-- @component Says that something is under way. -->
<script lang="ts" module>
  import { createSubscriber, MediaQuery } from 'svelte/reactivity';

  const STEPS = 8;
  const STEP_MS = 125;

  const isCalm = new MediaQuery('prefers-reduced-motion: reduce');
  let step = 0;
  // One timer turns them all. An animation would wake the page for every frame of the screen.
  const followTimer = createSubscriber((update) => {
    const timer = setInterval(() => {
      step = (step + 1) % STEPS;
      update();
    }, STEP_MS);
    return () => clearInterval(timer);
  });

  function turn(): number {
    if (!isCalm.current) followTimer();
    return step / STEPS;
  }
</script>

<script lang="ts">
  import { t } from '../lib/words.svelte';
</script>

<span role="img" aria-label={t('ui-working')} style:rotate="{turn()}turn"></span>

<style>
  span {
    display: block;
    flex: none;
    width: 14px;
    height: 14px;
    margin: 1px;
    border: 1.5px solid var(--line-strong);
    border-top-color: var(--accent);
    border-radius: 50%;
  }
</style>
