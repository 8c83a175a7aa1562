/** What has been spent, in the user's language. */

import { formatNumber, t } from '../lib/words.svelte';
import type { Spent } from '../protocol';

export function dollars(amount: number): string {
  const maximumFractionDigits = amount < 0.1 ? 4 : 2;
  return formatNumber(amount, { style: 'currency', currency: 'USD', maximumFractionDigits });
}

/** The cost, as far as it is known. */
export function costOf({ cost, unpriced }: Spent): string {
  if (!unpriced) return dollars(cost);
  return cost > 0 ? t('usage-cost-at-least', { amount: dollars(cost) }) : t('usage-cost-unknown');
}

/** A day such as `2027-01-31`, or a month such as `2027-01`. */
export function dateOf(name: string): string {
  const isMonth = name.length === 7;
  const date = new Date(`${name}${isMonth ? '-01' : ''}T12:00`);
  const options: Intl.DateTimeFormatOptions = isMonth
    ? { month: 'short', year: 'numeric' }
    : { day: 'numeric', month: 'short' };
  return date.toLocaleDateString(document.documentElement.lang, options);
}
