/** Keeps the keyboard's place when what had the focus goes away. */

export function focusComposer(): void {
  document.getElementById('composer')?.focus();
}

/** If nothing has the focus once the page is drawn, gives it to what `find` finds, or else to the composer. */
export function catchFocus(find?: () => Element | null | undefined): void {
  setTimeout(() => {
    const isLost = () => document.activeElement === document.body;
    const wanted = find?.();
    if (isLost() && wanted instanceof HTMLElement) wanted.focus();
    if (isLost()) focusComposer();
  });
}

/** An attachment for something that opens and closes: it gives the focus back to what had it before. */
export function returnsFocus(): () => void {
  const before = document.activeElement;
  return () => catchFocus(() => before);
}
