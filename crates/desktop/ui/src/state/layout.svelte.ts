/** How the window is arranged, and what it shows beside the chat. */

import { MediaQuery } from 'svelte/reactivity';
import type { FilePlace } from '../protocol';

export const THEMES = ['system', 'light', 'dark'] as const;
/** In per cent. */
export const ZOOMS = [90, 100, 115, 130, 150, 200];
export const PAGES = [
  'general',
  'models',
  'security',
  'memory',
  'servers',
  'skills',
  'hooks',
  'services',
] as const;
/** These stand in the same frame as the settings, with a list of their own. */
export const WORK_PAGES = ['inbox', 'tasks', 'usage'] as const;
export type Page = (typeof PAGES)[number] | (typeof WORK_PAGES)[number];

export const PREVIEW_WIDTHS = { narrowest: 280, usual: 520, widest: 1200 };

/** How a file is opened: at a place, or with the changes of a turn. */
export interface Opening {
  place?: FilePlace;
  turn?: string;
}

const KEY = 'layout-1';
const DEFAULTS = {
  theme: 'system' as (typeof THEMES)[number],
  zoom: 100,
  sidebarShown: true,
  filesShown: true,
  sidebarWidth: 264,
  previewWidth: PREVIEW_WIDTHS.usual,
  filesHeight: 360,
};

function recall(): typeof DEFAULTS {
  try {
    return { ...DEFAULTS, ...(JSON.parse(localStorage.getItem(KEY) ?? '{}') as Partial<typeof DEFAULTS>) };
  } catch {
    return DEFAULTS;
  }
}

class Layout {
  /** What lasts from one start to the next. */
  kept = $state(recall());
  /** The file in the preview. */
  preview = $state<string>();
  /** Each new object opens the preview afresh. */
  opening = $state.raw<Opening>({});
  /** The page of the settings, while they are open. */
  settings = $state<Page>();
  /** The address of a link that waits to be opened. */
  link = $state<string>();
  /** Whether files are held over the window. */
  dragging = $state(false);
  /** In a narrow window the sidebar lies over the chat, and only while it is needed. */
  drawerOpen = $state(false);
  #narrow = new MediaQuery('max-width: 860px');

  get narrow(): boolean {
    return this.#narrow.current;
  }

  get sidebarShown(): boolean {
    return this.narrow ? this.drawerOpen : this.kept.sidebarShown;
  }

  set sidebarShown(shown: boolean) {
    if (this.narrow) this.drawerOpen = shown;
    else this.kept.sidebarShown = shown;
  }

  /** Whether something lies over the chat. */
  get chatCovered(): boolean {
    return this.settings !== undefined || (this.narrow && (this.drawerOpen || this.preview !== undefined));
  }

  /** Goes so many steps larger. */
  zoomBy(steps: number): void {
    this.kept.zoom = ZOOMS[ZOOMS.indexOf(this.kept.zoom) + steps] ?? this.kept.zoom;
  }

  showFile(path: string, opening?: Opening): void {
    if (opening || path !== this.preview || this.opening.turn !== undefined) this.opening = opening ?? {};
    this.preview = path;
    this.drawerOpen = false;
  }

  /** Uncovers the chat. */
  showChat(): void {
    this.settings = undefined;
    this.drawerOpen = false;
    if (this.narrow) this.preview = undefined;
  }

  save(): void {
    localStorage.setItem(KEY, JSON.stringify(this.kept));
  }
}

export const layout = new Layout();
