/** What stands in a chat's composer. The core keeps it, so it outlasts the view and the window. */

import { ask, messageOf } from '../lib/ask';
import { toasts } from '../lib/work.svelte';
import type { Draft as Content, Image } from '../protocol';

export class Draft {
  text = $state('');
  images = $state<Image[]>([]);
  #chat: string;
  /** What the core has. It is unknown until the chat has been entered. */
  #stored: Content | undefined;
  #latest: Content = { text: '', images: [] };
  #saving = Promise.resolve();

  constructor(chat: string) {
    this.#chat = chat;
  }

  get isEmpty(): boolean {
    return this.text.trim() === '' && this.images.length === 0;
  }

  /** Tells the core that the chat is on screen, and takes the stored draft if that has not been done yet. */
  async enter(): Promise<void> {
    const stored = await ask('enter_chat', { chat: this.#chat });
    if (this.#stored) return;
    this.putBack(stored);
    this.#stored = { text: this.text, images: [...this.images] };
  }

  /** Empties it, and returns what it held. */
  take(): Content {
    const content = { text: this.text, images: $state.snapshot(this.images) };
    Object.assign(this, { text: '', images: [] });
    return content;
  }

  /** Puts a message in front of what has been typed since. */
  putBack({ text, images }: Content): void {
    this.text = [text, this.text].filter(Boolean).join('\n');
    this.images = [...images, ...this.images];
  }

  /** Stores it once the saves before this one are done. Of those that pile up behind a slow one, the last counts. */
  save(): Promise<void> {
    this.#latest = { text: this.text, images: [...this.images] };
    const store = () => this.#store(this.#latest);
    this.#saving = this.#saving.then(store).catch((error: unknown) => void toasts.add(messageOf(error)));
    return this.#saving;
  }

  async #store({ text, images }: Content): Promise<void> {
    const stored = this.#stored;
    if (!stored) return;
    const hasSameImages =
      images.length === stored.images.length && images.every((image, at) => image === stored.images[at]);
    if (hasSameImages && text === stored.text) return;
    await ask('save_draft', { chat: this.#chat, text, images: hasSameImages ? undefined : images });
    this.#stored = { text, images };
  }
}
