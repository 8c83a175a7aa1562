/** One chat, as its events have drawn it. */

import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { ask } from '../lib/ask';
import { ancestorsOf, mentionOf } from '../lib/paths';
import { readPicture } from '../lib/pictures';
import { language, t } from '../lib/words.svelte';
import { attempt } from '../lib/work.svelte';
import type {
  Card,
  ChangeSet,
  ChatInfo,
  ChatView,
  Choice,
  EditMessage,
  Event,
  Image,
  Item,
  Level,
  Step,
  Unfinished,
  Usage,
} from '../protocol';
import { Draft } from './draft.svelte';

/** How much of a running command's output is kept for the eye. */
const LIVE_OUTPUT = 20_000;

/** A message of the user's. */
export type UserLine = Extract<Item, { type: 'user' }>;

/** A call, with the answer to its card. */
export type StepLine = Extract<Item, { type: 'step' }> & { answer?: Choice };

/** A call whose card has been answered, and whose turn to run has not come. */
export interface AnsweredCall {
  call: string;
  title: string;
  answer: Choice;
}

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
  queued: string[];
  answered = $state<AnsweredCall[]>([]);
  /** Why its latest turn did not reach its end. */
  unfinished: Unfinished | undefined;
  readonly draft: Draft;
  /** The line that a search has led to, until it is in sight. */
  sought = $state.raw<Line>();
  /** Counts each beginning and end of one of its jobs. */
  jobChanges = $state(0);
  /** The language that its lines are in. */
  #language = language();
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
    this.queued = $state(view.queued);
    this.unfinished = $state(view.info.unfinished);
    this.draft = new Draft(this.id);
    this.#markAll();
  }

  /** Takes in what another Snotra has done with this chat, and a change of language. */
  async catchUp(): Promise<void> {
    const turns = this.turns;
    const isWorded = this.#language === language();
    if (this.lines.length === 0 || (this.running && isWorded)) return;
    const { info, items, usage } = await ask('open_chat', { chat: this.id });
    if (this.#hasWorkedSince(turns)) return this.#rewordSteps(items);
    Object.assign(this, { info, usage, unfinished: info.unfinished });
    this.#language = language();
    if (isWorded && messagesOf(items) === messagesOf(this.lines)) {
      // Notices and answers to cards are not stored, so the lines stay if they can.
      for (const item of items) if (item.type === 'changes') this.showChanges(item.changes);
    } else {
      this.lines = items;
      this.#markAll();
    }
  }

  /** Leads the view to the place that a search has found. An answer is known by the message before it. */
  seek(position: number, excerpt: string): void {
    const from = this.lines.findLastIndex((line) => line.type === 'user' && line.message <= position);
    const has = (line: Line) =>
      line.type === 'user'
        ? line.message === position
        : line.type === 'answer' && line.text.replace(/\s+/g, ' ').includes(excerpt);
    this.sought = this.lines.slice(from).find(has) ?? this.lines[from];
  }

  /** The lines but the steps of helpers, which lie within the line of their call. */
  get ownLines(): Line[] {
    return this.lines.filter((line) => line.type !== 'step' || !line.step.helper);
  }

  /** The steps of the helper that works for a call. */
  stepsFor(call: string): StepLine[] {
    return this.lines.filter(
      (line): line is StepLine => line.type === 'step' && line.step.helper?.call === call,
    );
  }

  /** The error that ended the latest turn. */
  get failure(): Line | undefined {
    return this.unfinished === 'failed' ? this.lines.findLast(({ type }) => type === 'notice') : undefined;
  }

  /** Sends a message. While the model waits for an answer, that is what the message is. */
  async send(text: string, images: Image[] = []): Promise<void> {
    const question = this.cards.find(({ preview }) => preview[0]?.type === 'question');
    if (question && images.length === 0)
      await ask('answer', { card: question.card, choice: 'once', note: text });
    else await ask('send_message', { chat: this.id, text, images });
  }

  /** Sends the draft. The composer is free at once, and gets the draft back if it was not taken. */
  async sendDraft(): Promise<void> {
    const draft = this.draft.take();
    // A chat's first message moves its draft to another place, so the old one is emptied before.
    await this.draft.save();
    try {
      await this.send(draft.text.trim(), draft.images);
    } catch (error) {
      this.draft.putBack(draft);
      throw error;
    }
  }

  /** Takes a waiting message back into the composer. */
  async withdraw(text: string): Promise<void> {
    this.draft.putBack(await ask('withdraw_message', { chat: this.id, text }));
    if (this.queued.includes(text)) this.queued.splice(this.queued.lastIndexOf(text), 1);
  }

  /** How many files have been changed from a line on, and not put back. */
  filesChangedFrom(line: Line): number {
    const changes = this.lines.slice(this.lines.indexOf(line)).filter((later) => later.type === 'changes');
    return changes.reduce((sum, { changes }) => sum + (changes.undone ? 0 : changes.count), 0);
  }

  /** Goes on from an earlier message, with another text in its place. What was changed stays in sight. */
  async resend(line: UserLine, edit: Omit<EditMessage, 'chat' | 'message'>): Promise<void> {
    // The new turn's events may overtake the reply, so the lines to drop are counted first.
    const from = this.lines.indexOf(line);
    const count = this.lines.length - from;
    const outcomes = await ask('edit_message', { chat: this.id, message: line.message, ...edit });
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
        this.unfinished = undefined;
        break;
      case 'turn_finished':
        this.running = false;
        this.turns++;
        this.queued = [];
        this.answered = [];
        this.unfinished = event.end === 'stopped' || event.end === 'failed' ? event.end : undefined;
        if (event.error) this.lines.push({ type: 'notice', level: 'error', text: event.error });
        if (this.#language !== language()) attempt(this.catchUp());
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
        this.#updateStep(event.step, {});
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
      case 'job':
        this.jobChanges++;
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
    else {
      const answer = this.answered.find(({ call }) => call === step.call)?.answer;
      this.answered = this.answered.filter(({ call }) => call !== step.call);
      this.lines.push({ type: 'step', step, end: null, note: null, result: '', answer, ...change });
    }
  }

  /** While a turn runs, its lines cannot be replaced, but those that have ended can take their stored words. */
  #rewordSteps(items: Item[]): void {
    const stored = new SvelteMap(
      items.flatMap((item) => (item.type === 'step' ? [[item.step.call, item]] : [])),
    );
    for (const line of this.lines) {
      const item = line.type === 'step' && line.end ? stored.get(line.step.call) : undefined;
      if (item) Object.assign(line, { step: item.step, note: item.note });
    }
  }

  /** An answer waits for its call's line, since calls run in their own order. One in mid-call gets a line now. */
  #foldCard(id: string, answer: Choice | null): void {
    const card = this.cards.find(({ card }) => card === id);
    this.cards = this.cards.filter((other) => other !== card);
    if (!card || !answer) return;
    const { call, title } = card;
    const known = this.lines.findLast(
      (line) => line.type === 'user' || (line.type === 'step' && line.step.call === call),
    );
    if (call === null || known?.type === 'step') this.lines.push({ type: 'answered', title, answer });
    else this.answered = [...this.answered.filter((other) => other.call !== call), { call, title, answer }];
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
