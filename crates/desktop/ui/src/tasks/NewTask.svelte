<!-- @component The form for a new task. The system's dialog then shows all of it once more. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { MODES } from '../cards/classes';
  import Field from '../controls/Field.svelte';
  import Form from '../controls/Form.svelte';
  import Lines from '../controls/Lines.svelte';
  import Segments from '../controls/Segments.svelte';
  import { ask } from '../lib/ask';
  import { formatTime, t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import type { Budget, Mode, TaskInfo, Trigger } from '../protocol';
  import { inbox } from '../state/inbox.svelte';
  import { session } from '../state/session.svelte';
  import BudgetFields from './BudgetFields.svelte';

  const STARTS: Trigger['type'][] = ['every', 'arrival', 'by_hand'];
  const BLANK = { prompt: '', when: '', directory: '', paths: '', commands: '', hosts: '', model: '' };

  const { onadded }: { onadded: (task: TaskInfo) => Promise<void> } = $props();
  const proposal = untrack(() => inbox.reviewed);
  let fields = $state({ ...BLANK, prompt: proposal?.prompt ?? '', ...proposal?.trigger });
  let start = $state(proposal?.trigger.type ?? 'every');
  let mode = $state<Mode>('smart');
  let budget = $state<Budget>({});
  const usual = new Query(() => ask('show_usage', { by: 'day', days: 1 }));
  const next = new Query(async () => (fields.when.trim() ? ask('try_schedule', { when: fields.when }) : []));

  function startFromProposal(field: HTMLElement) {
    inbox.reviewed = undefined;
    // After the page has given its heading the focus.
    if (proposal) setTimeout(() => field.focus());
  }

  async function add() {
    const { prompt, when, directory, paths, commands, hosts, model } = fields;
    const lines = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);
    const triggers: Record<Trigger['type'], Trigger> = {
      every: { type: 'every', when },
      arrival: { type: 'arrival', directory },
      by_hand: { type: 'by_hand' },
    };
    const grants = [
      ...lines(paths).map((path) => ({ path })),
      ...lines(commands).map((command) => ({ command })),
      ...lines(hosts).map((host) => ({ host })),
    ];
    const trigger = triggers[start];
    const task = await ask('add_task', {
      prompt,
      trigger,
      mode,
      model: model.trim() || null,
      grants,
      budget,
    });
    if (proposal) inbox.proposals.delete(proposal.chat);
    fields = { ...BLANK };
    budget = {};
    mode = 'smart';
    await onadded(task);
  }
</script>

<Form submit={t('ui-task-add')} run={add}>
  <label class="field">
    <span class="caption">{t('ui-task-prompt')}</span>
    <textarea
      class="input"
      name="prompt"
      rows="3"
      required
      placeholder={t('ui-task-prompt-example')}
      bind:value={fields.prompt}
      {@attach startFromProposal}
    ></textarea>
  </label>
  <div class="choice">
    <span class="caption" aria-hidden="true">{t('ui-task-starts')}</span>
    <Segments
      label={t('ui-task-starts')}
      values={STARTS}
      value={start}
      name={(one) => t(`ui-task-start-${one}`)}
      onchange={(one) => (start = one)}
    />
  </div>
  {#if start === 'every'}
    <div class="choice wide">
      <Field
        label={t('ui-task-when')}
        name="when"
        required
        placeholder={t('ui-task-when-example')}
        bind:value={fields.when}
      />
      <p class="small muted next" aria-live="polite">
        {next.value?.length
          ? t('ui-task-next-times', { times: next.value.map(formatTime).join(' · ') })
          : t('ui-task-when-means')}
      </p>
    </div>
  {:else if start === 'arrival'}
    <Field
      label={t('ui-task-directory')}
      name="directory"
      required
      placeholder={t('ui-task-directory-example')}
      bind:value={fields.directory}
    />
  {/if}
  <div class="choice">
    <span class="caption" aria-hidden="true">{t('ui-task-mode')}</span>
    <Segments
      label={t('ui-task-mode')}
      values={MODES}
      value={mode}
      name={(one) => t(`mode-${one}`)}
      onchange={(one) => (mode = one)}
    />
    <p class="small muted">{t(`mode-${mode}-means`)} {t('ui-task-cards-wait')}</p>
  </div>
  <details>
    <summary>{t('ui-task-more')}</summary>
    <div class="stack">
      <Lines label={t('ui-task-paths')} name="paths" placeholder="*.xlsx" bind:value={fields.paths} />
      <div class="row wrap">
        <Lines label={t('ui-task-commands')} placeholder="git status" bind:value={fields.commands} />
        <Lines label={t('ui-task-hosts')} placeholder="example.com" bind:value={fields.hosts} />
      </div>
      <Field
        label={t('ui-task-model')}
        placeholder={session.settings?.model ?? ''}
        bind:value={fields.model}
      />
      <BudgetFields label={t('ui-task-budget')} usual={usual.value?.budgets.task} bind:budget />
    </div>
  </details>
</Form>

<style>
  .choice {
    display: grid;
    gap: 4px;
    justify-items: start;
  }

  .wide {
    justify-items: stretch;
  }

  summary {
    width: fit-content;
    border-radius: 3px;
    font-size: 13.5px;
    font-weight: 500;
  }

  details > div {
    margin-top: 10px;
  }
</style>
