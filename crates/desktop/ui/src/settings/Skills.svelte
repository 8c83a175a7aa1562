<!-- @component Settings › Skills: those that were found, and which of them this folder uses. -->
<script lang="ts">
  import { Blocks } from 'lucide';
  import Empty from '../controls/Empty.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import Switch from '../controls/Switch.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt, Query } from '../lib/work.svelte';
  import { session } from '../state/session.svelte';
  import Section from './Section.svelte';
  import Setting from './Setting.svelte';

  const query = new Query(
    () => ask('list_skills', {}),
    () => [session.returns, session.tree.revision],
  );
</script>

<p class="lead">{t('ui-skills-lead')}</p>
<Section>
  <Loaded {query}>
    {#snippet children(skills)}
      {#each skills as { name, description, path, enabled, problem } (path)}
        <Setting title={name} means={`${problem ?? description}\n${path}`}>
          {#if problem}<span class="badge danger">{t('ui-skill-unusable')}</span>{/if}
          <Switch
            label={name}
            on={enabled}
            disabled={problem !== null && !enabled}
            onchange={(enabled) => attempt(ask('set_skill', { name, enabled }).then(query.refresh))}
          />
        </Setting>
      {:else}
        <Empty icon={Blocks} text={t('ui-no-skills')} />
      {/each}
    {/snippet}
  </Loaded>
</Section>
