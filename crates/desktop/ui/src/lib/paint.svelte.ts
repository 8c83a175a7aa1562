/** `done` turns true once the next frame is on the screen. What need not be in that frame can wait for it. */
export function nextPaint(): { readonly done: boolean } {
  const paint = $state({ done: false });
  requestAnimationFrame(() => setTimeout(() => (paint.done = true)));
  return paint;
}
