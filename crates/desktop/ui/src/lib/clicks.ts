/** The second half of a double click must not land on what the first half has put in its place. */

let first: { button: Element | null; label: string } | undefined;

/** For `click` on the window, in the capturing phase. */
export function dropStraySecondClick(event: MouseEvent): void {
  const button = event.target instanceof Element ? event.target.closest('button') : null;
  // A row that unfolds or counts is still the same button. One with an action of its own says which.
  const label = button?.matches('.button') ? button.textContent : (button?.ariaLabel ?? '');
  if (event.detail <= 1) {
    first = { button, label };
  } else if (button && (button !== first?.button || label !== first.label)) {
    event.preventDefault();
    event.stopPropagation();
  }
}
