<!-- @component Whether commands run in the sandbox, what more they get there, and how this computer stands. -->
<script lang="ts">
  import { FolderKey, Stethoscope } from 'lucide';
  import Fold from '../../controls/Fold.svelte';
  import Loaded from '../../controls/Loaded.svelte';
  import Note from '../../controls/Note.svelte';
  import Switch from '../../controls/Switch.svelte';
  import { ask } from '../../lib/ask';
  import { t } from '../../lib/words.svelte';
  import { attempt, Query } from '../../lib/work.svelte';
  import type { SandboxSettings } from '../../protocol';
  import Section from '../Section.svelte';
  import Setting from '../Setting.svelte';
  import Entries from './Entries.svelte';

  const { settings, refresh }: { settings: SandboxSettings; refresh: () => Promise<void> } = $props();
  const checks = new Query(() => ask('doctor', {}));
  const sandbox = $derived(checks.value?.find(({ id }) => id === 'sandbox'));
  const faults = $derived(checks.value?.filter(({ ok }) => !ok).length);
</script>

<Section title={t('ui-sandbox')} means={t('ui-sandbox-means')}>
  <Setting title={t('ui-sandbox-on')} means={settings.on ? sandbox?.finding : t('ui-sandbox-is-off')}>
    {#if settings.on && sandbox && !sandbox.ok}<span class="badge ask">{t('ui-sandbox-limited')}</span>{/if}
    <Switch
      label={t('ui-sandbox-on')}
      on={settings.on}
      onchange={(on) => attempt(ask('set_sandbox', { on }).then(refresh))}
    />
  </Setting>
  <Fold
    icon={FolderKey}
    title={t('ui-sandbox-extras')}
    detail={[...settings.paths, ...settings.variables].join(', ') || t('ui-sandbox-no-extras')}
  >
    <div class="panel">
      <Entries
        label={t('ui-sandbox-paths')}
        example="~/fonts"
        entries={settings.paths}
        change={(path, given) => ask('set_sandbox_path', { path, given }).then(refresh)}
      />
      <Entries
        label={t('ui-sandbox-variables')}
        example="JAVA_HOME"
        entries={settings.variables}
        change={(name, given) => ask('set_sandbox_variable', { name, given }).then(refresh)}
      />
    </div>
  </Fold>
  <Fold icon={Stethoscope} title={t('ui-doctor')} detail={t('ui-doctor-means')}>
    {#snippet status()}
      {#if faults !== undefined}<span class="badge {faults > 0 ? 'ask' : 'good'}"
          >{t('ui-doctor-faults', { count: faults })}</span
        >{/if}
    {/snippet}
    <Loaded query={checks}>
      {#snippet children(checks)}
        {#each checks as { id, name, ok, finding, remedy } (id)}
          <Note level={ok ? 'good' : 'warning'} text={`${name}: ${finding}${remedy ? `\n${remedy}` : ''}`} />
        {/each}
      {/snippet}
    </Loaded>
  </Fold>
</Section>
