import type { SimulatedClock, WorkKind } from '@mannerly/platform';
import type { Platform, SourceEntry, Work } from '@mannerly/polling';
import type { SourceKind } from '@mannerly/sources';

/** What one bot's share of the demo is given. */
export interface Stage {
  platform: Platform;
  /** Adds a source, marked as simulated. */
  add<Entry extends SourceEntry>(kind: SourceKind<Entry>, entry: object): Promise<void>;
  /** The same system some time ago, so that history can be made by the real bots. Its clock must not pass the present. */
  past(msAgo: number, works: (platform: Platform) => Partial<Record<WorkKind, Work>>): Past;
}

export interface Past {
  clock: SimulatedClock;
  add: Stage['add'];
  pass(ms: number): Promise<void>;
}

/** Starts simulated sites and adds them as sources. Answers with how to close them. */
export type DemoPart = (stage: Stage) => Promise<() => Promise<unknown>>;
