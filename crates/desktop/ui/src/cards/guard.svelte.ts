/** Keeps a click that was meant for something else from answering a card. */

/** About the time that a hand needs to stop once the eye has seen something new. */
const PAUSE_MS = 600;

export class ClickGuard {
  /** Whether the cards have stood still for long enough. */
  ready = $state(false);
  #pressedEarly = false;

  /** The pause starts anew whenever state that `watch` reads has changed. */
  constructor(watch: () => unknown) {
    $effect.pre(() => {
      watch();
      this.ready = false;
      const timer = setTimeout(() => (this.ready = true), PAUSE_MS);
      return () => clearTimeout(timer);
    });
  }

  /** For `pointerdown`: a press that began too early does not count, however late it ends. */
  press = (): void => {
    this.#pressedEarly = !this.ready;
  };

  /** For `click`, in the capturing phase. */
  click = (event: MouseEvent): void => {
    const byPointer = event.detail > 0;
    if (this.ready && !(byPointer && this.#pressedEarly)) return;
    event.preventDefault();
    event.stopPropagation();
  };
}
