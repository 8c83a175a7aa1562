<!-- @component A job's output, kept current for as long as it is in sight and the job runs. -->
<script lang="ts">
  import Scroller from '../controls/Scroller.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import { plainOutput } from './output';

  const REFRESH_MS = 700;

  const { chat, id, running }: { chat: string; id: number; running: boolean } = $props();
  const query = new Query(
    () => ask('read_job', { chat, id }),
    () => running,
  );
  const output = $derived(query.problem ?? plainOutput(query.value ?? ''));
  let follows = true;

  $effect(() => {
    // It holds still while the user reads further up.
    const timer = running ? setInterval(() => follows && void query.refresh(), REFRESH_MS) : undefined;
    return () => clearInterval(timer);
  });

  function showLatest(box: HTMLElement) {
    if (output && follows) box.scrollTop = box.scrollHeight;
  }

  function onscroll({ currentTarget: box }: { currentTarget: HTMLElement }) {
    follows = box.scrollHeight - box.scrollTop - box.clientHeight < 4;
  }
</script>

<Scroller label={t('ui-output')} --most="220px" {onscroll} {@attach showLatest}>
  <pre class={['verbatim', { muted: !output }]}>{output || t('job-no-output')}</pre>
</Scroller>

<style>
  pre {
    padding: 9px 12px;
    font-size: 12px;
  }
</style>
