/** The open folder and its chats. */

import { SvelteMap } from 'svelte/reactivity';
import { ask, messageOf } from '../lib/ask';
import { loadWords } from '../lib/words.svelte';
import { attempt, toasts } from '../lib/work.svelte';
import type {
  ChangeSettings,
  ChatInfo,
  ChatView,
  Event,
  GeneralSettings,
  Mode,
  OpenFolder,
} from '../protocol';
import { Chat } from './chat.svelte';
import { layout } from './layout.svelte';
import { Tree } from './tree.svelte';

export type Progress = Extract<Event, { type: 'progress' }>;

class Session {
  folder = $state.raw<OpenFolder>();
  tree = $state.raw(new Tree());
  settings = $state.raw<GeneralSettings>();
  /** The chat on screen. There is none until a folder and a model are chosen. */
  chat = $state.raw<Chat>();
  /** The chat on screen, and those that go on behind it, in any folder. */
  chats = new SvelteMap<string, Chat>();
  /** Counts up when the list of chats may have changed. */
  history = $state(0);
  /** Counts up when a call has been decided. */
  decisions = $state(0);
  /** Counts up when the stored keys have changed. */
  keys = $state(0);
  /** Counts up when the user comes back to the window. */
  returns = $state(0);
  /** Work in the background. */
  tasks = new SvelteMap<string, Progress>();

  async begin(): Promise<void> {
    const words = loadWords();
    const start = await ask('show_start', {});
    if (start.problem) toasts.add(start.problem);
    const opening = start.folder ? this.#enter(start.folder, words) : this.loadSettings();
    attempt(opening);
    await Promise.all([words, Promise.allSettled([opening])]);
  }

  async loadSettings(): Promise<void> {
    this.settings = await ask('show_settings', {});
  }

  async changeSettings(change: Partial<ChangeSettings>): Promise<void> {
    // The file may have been edited by hand since it was last read.
    const { language, reasoning, step_limit } = await ask('show_settings', {});
    await ask('change_settings', {
      language: language ?? undefined,
      reasoning: reasoning ?? undefined,
      step_limit,
      ...change,
    });
    await Promise.all([this.loadSettings(), loadWords()]);
    await this.chat?.catchUp();
  }

  async pickFolder(): Promise<void> {
    const folder = await ask('pick_folder', {});
    if (folder) await this.#enter(folder);
  }

  async openRecent(path: string): Promise<void> {
    await this.#enter(await ask('open_recent', { path }));
  }

  async forgetRecent(path: string): Promise<void> {
    await ask('forget_recent', { path });
    await this.loadSettings();
  }

  async startTour(): Promise<void> {
    await this.#enter(await ask('start_tour', {}));
  }

  /** Makes `model` the one for new chats, and for the chat on screen if that has not begun. */
  async chooseModel(wanted: string, address?: string): Promise<void> {
    const model = await ask('choose_model', { model: wanted, address });
    await this.loadSettings();
    if (!this.folder || this.folder.tour) return;
    if (!this.chat) await this.newChat();
    else if (this.chat.lines.length === 0) await ask('set_chat_model', { chat: this.chat.id, model });
  }

  /** Sets the mode of the folder's new chats, among them the one on screen if that has not begun. */
  async setDefaultMode(mode: Mode): Promise<void> {
    await ask('set_default_mode', { mode });
    if (this.chat?.lines.length === 0) await this.newChat();
  }

  async storeKey(name: string, key: string, address?: string, replace?: boolean): Promise<void> {
    await ask('set_key', { name, key, address, replace });
    this.keys++;
  }

  async removeKey(name: string): Promise<void> {
    await ask('remove_key', { name });
    this.keys++;
  }

  async newChat(): Promise<void> {
    await this.#show(this.#adopt(await ask('start_chat', {})));
  }

  /** Opens a chat of a list, and one of a search at the place that was found. */
  async openChat({ chat: id, found_at, excerpt }: Pick<ChatInfo, 'chat'> & Partial<ChatInfo>): Promise<void> {
    const known = this.chats.get(id);
    const chat = known ?? this.#adopt(await ask('open_chat', { chat: id }));
    await this.#show(chat);
    await known?.catchUp();
    if (found_at !== undefined) chat.seek(found_at, excerpt ?? '');
  }

  /** Brings the chat of a run in the inbox on screen, with its folder. */
  async openRun(chat: string): Promise<void> {
    const folder = await ask('open_folder_of_run', { chat });
    if (folder.path !== this.folder?.path) await this.#enter(folder);
    // Another process may have gone on with it.
    if (!this.chats.get(chat)?.running) this.chats.delete(chat);
    await this.openChat({ chat });
    layout.showChat();
  }

  /** Shows what was done in a terminal meanwhile, of which no event tells. */
  async catchUp(): Promise<void> {
    if (!this.folder) return;
    this.returns++;
    this.history++;
    await Promise.all([this.tree.refresh([]), this.chat?.catchUp()]);
  }

  /** Brings a chat on screen, with its folder. */
  async reveal(chat: Chat): Promise<void> {
    if (chat.folder !== this.folder?.path) await this.openRecent(chat.folder);
    await this.#show(chat);
    layout.showChat();
  }

  async deleteChat(id: string): Promise<void> {
    await this.chat?.draft.save();
    await ask('delete_chat', { chat: id });
    if (this.chat?.id === id) await this.newChat();
    this.chats.delete(id);
    this.history++;
  }

  async #enter(folder: OpenFolder, words?: Promise<void>): Promise<void> {
    const tree = new Tree();
    // Without a model this fails, and then nobody waits for it.
    const starting = ask('resume_chat', {});
    starting.catch(() => undefined);
    attempt(tree.load(''));
    let chat: Chat | undefined;
    try {
      await Promise.all([this.loadSettings(), words]);
      if (folder.tour || this.settings?.model) {
        const view = await starting;
        chat = this.chats.get(view.info.chat) ?? new Chat(view, folder.path);
        await this.#prepare(chat);
      }
    } finally {
      this.folder = folder;
      this.tree = tree;
      this.#leave();
      this.chat = undefined;
      layout.preview = undefined;
      layout.showChat();
    }
    if (chat) this.#putOnScreen(chat);
  }

  #adopt(view: ChatView): Chat {
    return new Chat(view, this.folder?.path ?? '');
  }

  /** Lets the chat on screen end its MCP servers. */
  #leave(): void {
    if (this.chat) attempt(ask('leave_chat', { chat: this.chat.id }));
  }

  async #show(chat: Chat): Promise<void> {
    await this.#prepare(chat);
    this.#putOnScreen(chat);
  }

  /** Has a chat hear its events, and brings its draft. */
  async #prepare(chat: Chat): Promise<void> {
    this.chats.set(chat.id, chat);
    await this.chat?.draft.save();
    await chat.draft.enter().catch((error: unknown) => toasts.add(messageOf(error)));
  }

  #putOnScreen(chat: Chat): void {
    if (chat.id !== this.chat?.id) this.#leave();
    // A chat that was only looked at can be read again. One that has worked may have a job that still asks.
    for (const [id, other] of this.chats) {
      if (!other.running && other.turns === 0 && other.cards.length === 0) this.chats.delete(id);
    }
    this.chats.set(chat.id, chat);
    this.chat = chat;
    layout.drawerOpen = false;
  }
}

export const session = new Session();
