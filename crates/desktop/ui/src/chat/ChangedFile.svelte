<!-- @component One file of a turn's changes. It opens to its diff. -->
<script lang="ts">
  import { Eye, Redo2, Undo2 } from 'lucide';
  import Chevron from '../controls/Chevron.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { Query } from '../lib/work.svelte';
  import type { ChangedFile } from '../protocol';
  import { layout } from '../state/layout.svelte';
  import Counts from '../text/Counts.svelte';
  import Diff from '../text/Diff.svelte';

  interface Props {
    file: ChangedFile;
    turn: string;
    onrestore: (way: 'undo' | 'redo') => void;
  }

  const { file, turn, onrestore }: Props = $props();
  const { path } = $derived(file);
  const name = $derived(file.from === null ? path : `${file.from} → ${path}`);
  const taken = $derived(file.undone);
  let open = $state(false);
  const diffs = new Query(async () => (open ? ask('show_diff', { turn, path }) : undefined));
</script>

<div class="file">
  <button class="row grow" aria-expanded={open} disabled={file.kind === 'git'} onclick={() => (open = !open)}>
    <Chevron {open} />
    <span class={['clip', { taken }]} title={name}
      >{#if file.from !== null}<span class="muted">{`${file.from} → `}</span>{/if}{path}</span
    >
    {#if file.undone && file.kind !== 'set_aside'}
      <span class="badge">{t('ui-change-undone')}</span>
    {:else if file.overwritten}
      <span class="badge danger">{t('undo-file-overwritten')}</span>
    {:else if file.kind === 'git'}
      <span class="badge">{t('undo-file-git')}</span>
    {:else if file.kind !== 'changed'}
      <span class={['badge', { danger: file.kind === 'deleted' }]}>{t(`ui-change-${file.kind}`)}</span>
    {/if}
    {#if file.uncovered}<span class="badge danger">{t('ui-change-uncovered')}</span>{/if}
    {#if file.by_command}<span class="aside clip small muted">{t('ui-change-by-command')}</span>{/if}
    <span class="grow"></span>
    <Counts added={file.added} removed={file.removed} />
  </button>
  <IconButton
    icon={Eye}
    label={t('ui-review-file', { path })}
    disabled={path.endsWith('/')}
    onclick={() => layout.showFile(path, { turn })}
  />
  <IconButton
    icon={taken ? Redo2 : Undo2}
    label={taken ? t('ui-redo-file', { path }) : t('ui-undo-file', { path })}
    onclick={() => onrestore(taken ? 'redo' : 'undo')}
  />
</div>
{#if open}
  <div class="diffs">
    <Loaded query={diffs}>
      {#snippet children(diffs)}
        {#each diffs ?? [] as diff (diff.path)}<Diff {diff} />{/each}
      {/snippet}
    </Loaded>
  </div>
{/if}

<style>
  .file {
    display: flex;
    align-items: center;
    padding-right: 8px;
    font-size: 13.5px;

    &:hover {
      background: var(--hover);
    }
  }

  .row {
    gap: 9px;
    height: 36px;
    padding: 0 8px 0 15px;
    outline-offset: -2px;
  }

  .taken {
    color: var(--muted);
    text-decoration: line-through;
  }

  /* It takes only the room that the name leaves. */
  .aside {
    flex: 1000 1 0;
  }

  .diffs {
    background: var(--sunken);
  }
</style>
