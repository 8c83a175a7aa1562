<!-- @component One call: a line that opens to its output. A running command's output shows by itself. -->
<script lang="ts">
  import {
    Ban,
    Blocks,
    FileText,
    FolderInput,
    FolderOpen,
    Globe,
    ImagePlus,
    Pencil,
    Plug,
    Search,
    SquareTerminal,
    Trash2,
    type IconNode,
  } from 'lucide';
  import Scroller from '../controls/Scroller.svelte';
  import { t } from '../lib/words.svelte';
  import type { StepLine } from '../state/chat.svelte';
  import MadePicture from './MadePicture.svelte';
  import QuietLine from './QuietLine.svelte';

  const ICONS: Record<string, IconNode> = {
    read_file: FileText,
    list: FolderOpen,
    search: Search,
    write_file: Pencil,
    edit_file: Pencil,
    edit_sheet: Pencil,
    edit_pdf: Pencil,
    move_file: FolderInput,
    delete_file: Trash2,
    shell: SquareTerminal,
    python: SquareTerminal,
    job: SquareTerminal,
    web_search: Globe,
    fetch_url: Globe,
    generate_image: ImagePlus,
    load_skill: Blocks,
  };

  const { line, running }: { line: StepLine; running: boolean } = $props();
  const { step, end, answer } = $derived(line);
  const busy = $derived(running && !end && line.started !== false);
  const heldBack = $derived(end === 'denied' || end === 'refused');
  const picture = $derived(step.tool === 'generate_image' && end === 'done' ? step.changes[0] : undefined);

  function showLatest(output: HTMLElement) {
    if (busy && line.result) output.scrollTop = output.scrollHeight;
  }
</script>

<QuietLine
  icon={heldBack ? Ban : (ICONS[step.tool] ?? Plug)}
  title={step.title}
  note={answer === 'deny' ? null : line.note}
  failed={end === 'failed' || end === 'refused'}
  opens={line.result !== '' || step.code !== undefined}
  opensItself={busy}
  {busy}
  {answer}
>
  {#if step.code !== undefined && !busy}
    <Scroller label={step.title} --most="340px"><pre class="code verbatim">{step.code}</pre></Scroller>
  {/if}
  <Scroller label={t('ui-output')} --most={busy ? '180px' : '340px'} {@attach showLatest}>
    <pre class="verbatim">{line.result}</pre>
  </Scroller>
</QuietLine>
{#if picture}<MadePicture path={picture} />{/if}

<style>
  pre {
    padding: 9px 12px;
    font-size: 12px;
  }

  .code {
    border-bottom: 1px solid var(--line);
  }
</style>
