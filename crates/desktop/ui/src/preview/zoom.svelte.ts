/** The size of pages or a picture: fitted to the pane, or in per cent of the real size. */

const STEPS = [10, 25, 33, 50, 67, 75, 100, 125, 150, 200, 300, 400];

export class Zoom {
  /** Without a choice, it fits. */
  chosen = $state<number>();
  #fitting: () => number;

  /** `fitting` gives the factor at which it fits. */
  constructor(fitting: () => number) {
    this.#fitting = fitting;
  }

  get factor(): number {
    return this.chosen === undefined ? this.#fitting() : this.chosen / 100;
  }

  step(direction: number): void {
    const now = Math.round(this.factor * 100);
    const next = direction > 0 ? STEPS.find((step) => step > now) : STEPS.findLast((step) => step < now);
    this.chosen = next ?? this.chosen;
  }

  onwheel = (event: WheelEvent): void => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.step(-event.deltaY);
  };

  /** With Ctrl, these keys belong to the whole window. */
  onkeydown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === '0') this.chosen = undefined;
    else if (['+', '=', '-'].includes(event.key)) this.step(event.key === '-' ? -1 : 1);
  };
}
