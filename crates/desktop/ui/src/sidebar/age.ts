/** Under which heading a chat is listed. */
export function ageOf(time: string): 'today' | 'yesterday' | 'week' | 'older' {
  const midnight = (date: Date) => date.setHours(0, 0, 0, 0);
  // Rounded, since a day on which the clocks change is not 24 hours long.
  const days = Math.round((midnight(new Date()) - midnight(new Date(time))) / 86_400_000);
  if (days <= 0) return 'today';
  if (days === 1) return 'yesterday';
  return days < 7 ? 'week' : 'older';
}
