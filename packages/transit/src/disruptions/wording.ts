import { counted } from '@mannerly/text';
import type { DisruptionKind, Facts } from './findings.ts';

/** `seen` ends a sentence that begins "We see". */
export const WORDING: Record<DisruptionKind, { active: string; over: string; seen(facts: Facts): string }> = {
  stalled: {
    active: 'at a standstill',
    over: 'no longer at a standstill',
    seen: ({ count, minutes, place }) =>
      `${counted(count, 'vehicle')} standing, ${count > 1 ? 'one ' : ''}for ${minutes} minutes near ${place}`,
  },
  gap: {
    active: 'a long gap between vehicles',
    over: 'the long gap is over',
    seen: ({ count, minutes, place }) =>
      `no vehicle${place ? ` towards ${place}` : ''} for ${minutes} minutes, where ${count} were scheduled`,
  },
  late: {
    active: 'running very late',
    over: 'no longer running very late',
    seen: ({ count, minutes }) => `delays of about ${minutes} minutes across ${counted(count, 'vehicle')}`,
  },
  cancelled: {
    active: 'trips cancelled',
    over: 'no more cancelled trips',
    seen: ({ count }) => `${counted(count, 'trip')} marked as cancelled in the realtime data`,
  },
};
