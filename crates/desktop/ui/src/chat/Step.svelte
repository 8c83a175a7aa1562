<!-- @component One call: a line that opens to its output. A running command's output shows by itself. -->
<script lang="ts">
  import {
    Ban,
    Blocks,
    Bookmark,
    CalendarClock,
    CircleHelp,
    FileText,
    FolderInput,
    FolderOpen,
    Globe,
    ImagePlus,
    ListChecks,
    Pencil,
    Plug,
    Search,
    SquareTerminal,
    Trash2,
    type IconNode,
  } from 'lucide';
  import Scroller from '../controls/Scroller.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { StepLine } from '../state/chat.svelte';
  import MadePicture from './MadePicture.svelte';
  import { plainOutput } from './output';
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
    propose_task: CalendarClock,
    generate_image: ImagePlus,
    load_skill: Blocks,
    ask_user: CircleHelp,
    propose_plan: ListChecks,
    todo: ListChecks,
    remember: Bookmark,
    recall: Search,
  };

  const { line, chat, running }: { line: StepLine; chat: string; running: boolean } = $props();
  const { step, end } = $derived(line);
  /** A question and a plan ask for no permission, and their note says what was answered. */
  const answer = $derived(['ask_user', 'propose_plan'].includes(step.tool) ? undefined : line.answer);
  const busy = $derived(running && !end);
  const heldBack = $derived(end === 'denied' || end === 'refused');
  const picture = $derived(step.tool === 'generate_image' && end === 'done' ? step.changes[0] : undefined);

  /** The live output as it was when the user scrolled up in it. It holds still until they are back at its end. */
  let held = $state<string>();
  /** The whole of a result of which a stored chat brings only the ends. */
  let whole = $state<string | null>();
  const output = $derived(plainOutput(whole ?? (busy ? held : undefined) ?? line.result));

  function showLatest(box: HTMLElement) {
    if (busy && output && held === undefined) box.scrollTop = box.scrollHeight;
  }

  function onscroll({ currentTarget: box }: { currentTarget: HTMLElement }) {
    const isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 4;
    if (busy) held = isAtEnd ? undefined : (held ?? line.result);
  }

  function loadWhole() {
    if (!end || !line.result.includes('\n…\n')) return;
    attempt(ask('show_result', { chat, call: step.call }).then((result) => (whole = result)));
  }
</script>

<QuietLine
  icon={heldBack ? Ban : (ICONS[step.tool] ?? Plug)}
  title={step.title}
  note={answer === 'deny' ? null : line.note}
  failed={end === 'failed' || end === 'refused'}
  opens={line.result !== '' || step.code !== undefined}
  opensItself={busy || held !== undefined}
  {busy}
  {answer}
>
  {#if step.code !== undefined && !busy}
    <Scroller label={step.title} --most="340px"><pre class="code verbatim">{step.code}</pre></Scroller>
  {/if}
  <Scroller
    label={t('ui-output')}
    --most={busy ? '180px' : '340px'}
    {onscroll}
    {@attach showLatest}
    {@attach loadWhole}
  >
    <pre class="verbatim">{output}</pre>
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
