export const DELAY_CLASSES = ['early', 'onTime', 'late', 'veryLate', 'unknown'] as const;

/** "On time" has the same bounds as in the punctuality figures. */
export function delayClass(seconds: number | null): (typeof DELAY_CLASSES)[number] {
  if (seconds === null) return 'unknown';
  if (seconds < -60) return 'early';
  if (seconds <= 300) return 'onTime';

  return seconds <= 600 ? 'late' : 'veryLate';
}
