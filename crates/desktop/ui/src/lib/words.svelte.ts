/** The catalogue in the user's language, and numbers and times in that language. */

import { FluentBundle, FluentResource, type FluentVariable } from '@fluent/bundle';
import { ask } from './ask';

let bundle = $state.raw(new FluentBundle('en'));

/** Fetches the catalogue. Everything on screen follows it. */
export async function loadWords(): Promise<void> {
  const { language, source } = await ask('show_catalogue', {});
  const loaded = new FluentBundle(language, { useIsolating: false });
  loaded.addResource(new FluentResource(source));
  bundle = loaded;
  document.documentElement.lang = language;
}

/** The tag of the user's language. */
export function language(): string {
  return bundle.locales.join();
}

/** Formats a message of the catalogue. */
export function t(id: string, variables?: Record<string, FluentVariable>): string {
  const pattern = bundle.getMessage(id)?.value;
  return pattern ? bundle.formatPattern(pattern, variables, []) : id;
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(bundle.locales, options);
}

export function formatSize(bytes: number): string {
  const [amount, unit] =
    bytes < 1e6
      ? [Math.ceil(bytes / 1e3), 'kilobyte']
      : bytes < 1e9
        ? [bytes / 1e6, 'megabyte']
        : [bytes / 1e9, 'gigabyte'];
  return formatNumber(amount, { style: 'unit', unit, maximumFractionDigits: 1 });
}

export function formatTime(time: string): string {
  return new Intl.DateTimeFormat(bundle.locales, { dateStyle: 'short', timeStyle: 'short' }).format(
    Date.parse(time),
  );
}
