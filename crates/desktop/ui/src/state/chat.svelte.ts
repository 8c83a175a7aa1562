/** One chat, as its events have drawn it. */

import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { ask } from '../lib/ask';
import { ancestorsOf, mentionOf } from '../lib/paths';
import { readPicture } from '../lib/pictures';
import { t } from '../lib/words.svelte';
import type {
  Card,
  ChangeSet,
  ChatInfo,
  ChatView,
  Choice,
  Event,
  Image,
  Item,
  Level,
  Step,
  Usage,
} from '../protocol';

/** How much of a running command's output is kept for the eye. */
const LIVE_OUTPUT = 20_000;

/** A call, with the answer to its card. `started` is false between that answer and its turn to run. */
export type StepLine = Extract<Item, { type: 'step' }> & { answer?: Choice; started?: boolean };

/** One thing in the transcript. */
export type Line =
  | Exclude<Item, { type: 'step' | 'notice' }>
  | StepLine
  | { type: 'notice'; text: string; level?: Level | 'error' }
  | { type: 'answered'; title: string; answer: Choice };

/** What the agent has done with a file. */
export type Mark = 'read' | 'changed';

function messagesOf(lines: Line[]): string {
  return lines.flatMap((line) => (line.type === 'user' ? line.message : [])).join();
}

export class Chat {
  readonly id: string;
  /** The path of its folder. */
  readonly folder: string;
  info: ChatInfo;
  lines: Line[];
  cards: Card[];
  usage: Usage;
  running: boolean;
  /** How many turns have ended since it was opened. */
  turns = $state(0);
  /** Messages that wait for the running turn. */
  queued = $state<string[]>([]);
  /** What stands in the composer. */
  draft = $state({ text: '', images: [] as Image[] });
  #marks = new SvelteMap<string, Mark>();
  #changedDirectories = $derived(
    new SvelteSet([...this.#marks].flatMap(([path, mark]) => (mark === 'changed' ? ancestorsOf(path) : []))),
  );

  constructor(view: ChatView, folder: string) {
    this.id = view.info.chat;
    this.folder = folder;
    this.info = $state.raw(view.info);
    this.lines = $state(view.items);
    this.cards = $state.raw(view.cards);
    this.usage = $state.raw(view.usage);
    this.running = $state(view.info.running);
    this.#markAll();
  }

  /** Takes in what another Snotra has done with this chat. */
  async catchUp(): Promise<void> {
    const turns = this.turns;
    if (this.running || this.lines.length === 0) return;
    const { info, items, usage } = await ask('open_chat', { chat: this.id });
    if (this.#hasWorkedSince(turns)) return;
    Object.assign(this, { info, usage });
    if (messagesOf(items) === messagesOf(this.lines)) {
      // Notices and answers to cards are not stored, so the lines stay if they can.
      for (const item of items) if (item.type === 'changes') this.showChanges(item.changes);
    } else {
      this.lines = items;
      this.#markAll();
    }
  }

  get hasDraft(): boolean {
    return this.draft.text.trim() !== '' || this.draft.images.length > 0;
  }

  async send(text: string, images: Image[] = []): Promise<void> {
    await ask('send_message', { chat: this.id, text, images });
  }

  /** Sends the draft. The composer is free at once, and gets the draft back if it was not taken. */
  async sendDraft(): Promise<void> {
    const { text, images } = $state.snapshot(this.draft);
    Object.assign(this.draft, { text: '', images: [] });
    try {
      await this.send(text.trim(), images);
    } catch (error) {
      Object.assign(this.draft, { text: text + this.draft.text, images });
      throw error;
    }
  }

  /** How many files have been changed from a line on, and not put back. */
  filesChangedFrom(line: Line): number {
    const changes = this.lines.slice(this.lines.indexOf(line)).filter((later) => later.type === 'changes');
    return changes.reduce((sum, { changes }) => sum + (changes.undone ? 0 : changes.count), 0);
  }

  /** Goes on from an earlier message, with another text in its place. What was changed stays in sight. */
  async resend(line: Extract<Line, { type: 'user' }>, text: string, restore_files: boolean): Promise<void> {
    // The new turn's events may overtake the reply, so the lines to drop are counted first.
    const from = this.lines.indexOf(line);
    const count = this.lines.length - from;
    const outcomes = await ask('edit_message', { chat: this.id, message: line.message, text, restore_files });
    const kept: Line[] = this.lines.slice(from, from + count).filter(({ type }) => type === 'changes');
    if (kept.length > 0) kept.unshift({ type: 'notice', text: t('chat-edited') });
    const done = outcomes.filter((outcome) => outcome.type === 'done');
    for (const text of done.flatMap(({ notes }) => notes))
      kept.push({ type: 'notice', level: 'warning', text });
    this.lines.splice(from, count, ...kept);
    for (const { changes } of done) this.showChanges(changes);
  }

  /** Names a file at the end of the draft. */
  mention(path: string): void {
    this.draft.text = `${this.draft.text.trimEnd()} ${mentionOf(path)} `.trimStart();
  }

  /** Adds pictures to the draft. */
  async attach(files: File[]): Promise<void> {
    for (const file of files) this.draft.images.push(await readPicture(file));
  }

  async stop(): Promise<void> {
    await ask('cancel', { chat: this.id });
  }

  /** What the agent did with a file in this chat. A directory counts as changed if something in it has. */
  markOf(path: string): Mark | undefined {
    return this.#changedDirectories.has(path) ? 'changed' : this.#marks.get(path);
  }

  apply(event: Event): void {
    switch (event.type) {
      case 'turn_started':
        this.running = true;
        break;
      case 'turn_finished':
        this.running = false;
        this.turns++;
        this.queued = [];
        if (event.error) this.lines.push({ type: 'notice', level: 'error', text: event.error });
        break;
      case 'message':
        this.lines.push({ type: 'user', message: event.message, text: event.text, images: event.images });
        this.queued.shift();
        break;
      case 'queued':
        this.queued.push(event.text);
        break;
      case 'text':
        this.#stream('answer', event.text);
        break;
      case 'text_void':
        if (this.lines.at(-1)?.type === 'answer') this.lines.pop();
        break;
      case 'reasoning':
        this.#stream('reasoning', event.text);
        break;
      case 'step_started':
        this.#updateStep(event.step, { started: true });
        break;
      case 'step_output': {
        const line = this.#openStep(event.call);
        if (line) line.result = (line.result + event.text).slice(-LIVE_OUTPUT);
        break;
      }
      case 'step_finished':
        this.#updateStep(event.step, { end: event.end, note: event.note, result: event.result });
        if (event.end === 'done') this.#markRead(event.step);
        break;
      case 'card':
        this.cards = this.cards.some(({ card }) => card === event.card)
          ? this.cards.map((card) => (card.card === event.card ? event : card))
          : [...this.cards, event];
        break;
      case 'card_closed':
        this.#foldCard(event.card, event.choice);
        break;
      case 'call_changes':
        this.#markChanged(event.changes);
        break;
      case 'turn_changes':
        this.showChanges(event.changes);
        break;
      case 'usage':
        this.usage = event.usage;
        break;
      case 'chat_changed':
        this.info = event.info;
        break;
      case 'notice':
        this.lines.push({ type: 'notice', level: event.level, text: event.text });
        break;
    }
  }

  /** Shows a turn's changes, or their new state after an undo. */
  showChanges(changes: ChangeSet): void {
    const line = this.lines.findLast((line) => line.type === 'changes' && line.changes.turn === changes.turn);
    if (line?.type === 'changes') line.changes = changes;
    else if (changes.count > 0) this.lines.push({ type: 'changes', changes });
    this.#markChanged(changes);
  }

  dropChanges(turn: string): void {
    this.lines = this.lines.filter((line) => line.type !== 'changes' || line.changes.turn !== turn);
  }

  #stream(type: 'answer' | 'reasoning', text: string): void {
    const last = this.lines.at(-1);
    if (last?.type === type) last.text += text;
    else this.lines.push({ type, text });
  }

  /** The line of a call that has not ended. */
  #openStep(call: string): StepLine | undefined {
    return this.lines.findLast(
      (line): line is StepLine => line.type === 'step' && line.step.call === call && !line.end,
    );
  }

  #updateStep(step: Step, change: Partial<StepLine>): void {
    const line = this.#openStep(step.call);
    if (line) Object.assign(line, { step }, change);
    else this.lines.push({ type: 'step', step, end: null, note: null, result: '', ...change });
  }

  /** An answered card becomes its call's line, or a line of its own if it asked in mid-call. */
  #foldCard(id: string, answer: Choice | null): void {
    const card = this.cards.find(({ card }) => card === id);
    this.cards = this.cards.filter((other) => other !== card);
    if (!card || !answer) return;
    const { call, tool, title } = card;
    const known = this.lines.findLast(
      (line) => line.type === 'user' || (line.type === 'step' && line.step.call === call),
    );
    if (call === null || known?.type === 'step') this.lines.push({ type: 'answered', title, answer });
    else this.#updateStep({ call, tool, title, reads: [], changes: [] }, { answer, started: false });
  }

  #hasWorkedSince(turns: number): boolean {
    return this.running || this.turns !== turns;
  }

  #markAll(): void {
    for (const line of this.lines) {
      if (line.type === 'step' && line.end === 'done') this.#markRead(line.step);
      if (line.type === 'changes') this.#markChanged(line.changes);
    }
  }

  #markRead(step: Step): void {
    for (const path of step.reads) if (!this.#marks.has(path)) this.#marks.set(path, 'read');
  }

  #markChanged(changes: ChangeSet): void {
    for (const file of changes.files) {
      if (file.undone) this.#marks.delete(file.path);
      else this.#marks.set(file.path, 'changed');
    }
  }
}
