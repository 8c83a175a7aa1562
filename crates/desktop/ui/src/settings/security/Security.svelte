<!-- @component Settings › Tools & Security: all that is permitted in the open folder, and why. -->
<script lang="ts">
  import { ListChecks } from 'lucide';
  import { onDestroy } from 'svelte';
  import { MODES } from '../../cards/classes';
  import Fold from '../../controls/Fold.svelte';
  import Loaded from '../../controls/Loaded.svelte';
  import Note from '../../controls/Note.svelte';
  import Segments from '../../controls/Segments.svelte';
  import { ask } from '../../lib/ask';
  import { nameOf } from '../../lib/paths';
  import { t } from '../../lib/words.svelte';
  import { attempt, Query } from '../../lib/work.svelte';
  import { session } from '../../state/session.svelte';
  import Section from '../Section.svelte';
  import Setting from '../Setting.svelte';
  import ClassRow from './ClassRow.svelte';
  import Entries from './Entries.svelte';
  import Log from './Log.svelte';
  import Names from './Names.svelte';
  import RuleLine from './RuleLine.svelte';
  import Sandbox from './Sandbox.svelte';
  import Trial from './Trial.svelte';

  const chat = $derived(session.chat?.id);
  const folder = $derived(session.folder?.path ?? '');
  const query = new Query(
    () => ask('show_permissions', { chat }),
    () => session.returns,
  );
  const matches = new Query(
    () => ask('match_blocks', {}),
    () => query.value,
  );
  const { refresh } = query;
  const reset = () => attempt(ask('reset_permissions', {}).then(refresh));

  // The tree's locks follow the rules.
  onDestroy(() => attempt(session.tree.refresh([])));
</script>

<p class="lead" title={folder}>{t('ui-security-lead', { folder: nameOf(folder) })}</p>
<Loaded {query}>
  {#snippet children(overview)}
    {#if overview.warning}
      <div class="warning">
        <Note level="warning" text={overview.warning}>
          {#if overview.trust === 'broken'}<button class="link" onclick={reset}>{t('ui-reset')}</button>{/if}
        </Note>
      </div>
    {/if}

    <Section title={t('ui-rows-title')} means={t('ui-rows-means', { mode: t(`mode-${overview.mode}`) })}>
      {#each overview.rows as row (row.class)}<ClassRow {row} matches={matches.value} {refresh} />{/each}
    </Section>

    <Section>
      <Setting title={t('ui-default-mode')} means={t(`mode-${overview.default_mode}-means`)}>
        <Segments
          label={t('ui-default-mode')}
          values={MODES}
          value={overview.default_mode}
          name={(mode) => t(`mode-${mode}`)}
          onchange={(mode) => attempt(session.setDefaultMode(mode).then(refresh))}
        />
      </Setting>
    </Section>

    {#if chat}
      <Section title={t('ui-chat-grants')}>
        <div class="padded stack">
          {#each overview.chat_grants as rule (rule.id)}
            <RuleLine
              kind="grant"
              forChat
              {rule}
              onremove={() => attempt(ask('revoke_chat_grant', { chat, id: rule.id }).then(refresh))}
            />
          {:else}
            <p class="small muted">{t('ui-no-chat-grants')}</p>
          {/each}
        </div>
      </Section>
    {/if}

    <Trial {chat} {overview} />

    <Section title={t('ui-sensitive')} means={t('ui-sensitive-means')}>
      <Entries
        label={t('ui-sensitive-own')}
        example="contracts/**"
        entries={overview.sensitive}
        change={(pattern, sensitive) => ask('set_sensitive', { pattern, sensitive }).then(refresh)}
      />
      <Entries
        label={t('ui-ordinary')}
        example="tests/*.env"
        entries={overview.ordinary}
        change={(pattern, ordinary) => ask('set_ordinary', { pattern, ordinary }).then(refresh)}
      />
      <Fold icon={ListChecks} title={t('ui-names')} detail={t('ui-names-means')}><Names /></Fold>
    </Section>

    <Sandbox settings={overview.sandbox} {refresh} />
    <Log />

    <Section>
      <Setting title={t('ui-reset-title')} means={t('ui-reset-means')}>
        <button class="button danger" onclick={reset}>{t('ui-reset')}</button>
      </Setting>
    </Section>
  {/snippet}
</Loaded>

<style>
  .warning {
    margin-top: 20px;
  }
</style>
