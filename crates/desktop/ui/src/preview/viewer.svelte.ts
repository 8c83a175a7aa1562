/** What the preview's bars and the view below them know of each other. */

import type { FileHit, FilePlace } from '../protocol';

/** A selection, to be quoted in the chat. */
export interface Quote {
  /** "page 3", "Costs!B7". */
  where?: string;
  text: () => string | Promise<string>;
}

export class Viewer {
  /** Where to go. Each new object leads there again. */
  place = $state.raw<FilePlace>();
  /** The changes of a review, once they are known. */
  changes = $state.raw<FilePlace[]>();
  quote = $state.raw<Quote>();
  /** What is being searched for, what it matches, and the match that is on show. */
  query = $state('');
  hits = $state.raw<FileHit[]>([]);
  hit = $state.raw<FileHit>();
  isSearchable = $state(false);
  /** Counts up when the user asks for the search. */
  searches = $state(0);

  constructor(place?: FilePlace) {
    this.place = place;
  }

  goTo(place: FilePlace | undefined): void {
    if (place) this.place = { ...place };
  }
}

/** The selected text. A page's words are boxes of their own, and bring their spaces and line ends along. */
export function selectedText(selection: Selection): string {
  const range = selection.getRangeAt(0);
  const isOnPage = range.startContainer.parentElement?.closest('.pages');
  return isOnPage ? range.cloneContents().textContent : selection.toString();
}
