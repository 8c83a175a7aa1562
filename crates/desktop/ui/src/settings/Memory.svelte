<!-- @component Settings › Memory: what later chats are told, to read, change and add to. -->
<script lang="ts">
  import { Bookmark } from 'lucide';
  import Empty from '../controls/Empty.svelte';
  import Field from '../controls/Field.svelte';
  import Form from '../controls/Form.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import Segments from '../controls/Segments.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import { session } from '../state/session.svelte';
  import MemoryLine from './MemoryLine.svelte';
  import Section from './Section.svelte';

  const PLACES = ['here', 'everywhere'] as const;

  const query = new Query(
    () => ask('list_memories', {}),
    () => session.decisions,
  );
  let text = $state('');
  let place = $state<(typeof PLACES)[number]>('here');

  async function add() {
    await ask('add_memory', { text, everywhere: place === 'everywhere' });
    text = '';
    await query.refresh();
  }
</script>

<p class="lead">{t('ui-memory-lead')}</p>
<Section>
  <Loaded {query}>
    {#snippet children(memories)}
      {#each memories as memory (memory.id)}
        <MemoryLine {memory} onchange={query.refresh} />
      {:else}
        <Empty icon={Bookmark} text={t('memory-none')} />
      {/each}
    {/snippet}
  </Loaded>
</Section>
<Section title={t('ui-memory-new')}>
  <div class="padded">
    <Form submit={t('ui-add')} run={add}>
      <Field label={t('ui-memory-text')} placeholder={t('ui-memory-example')} required bind:value={text} />
      <div>
        <Segments
          label={t('ui-memory-place')}
          values={PLACES}
          value={place}
          name={(one) => t(`memory-${one}`)}
          onchange={(one) => (place = one)}
        />
      </div>
    </Form>
  </div>
</Section>
