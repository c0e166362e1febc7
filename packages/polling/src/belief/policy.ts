// What one read says is an observation. This is the one rule for when a doubtful observation becomes a fact.

/** How much agreement a kind of doubtful observation needs. */
export interface Patience {
  /** Reads that agree, counting the first. */
  reads: number;
  /** The time that those reads must cover. */
  forMs: number;
  /** Of a longer gap between two reads, only this much counts: while a source is down it confirms nothing. */
  longestGapMs: number;
}

/** The reads so far that agree on an observation. */
export interface Agreement {
  reads: number;
  agreedMs: number;
  seenAt: Date;
}

/** Patience doubles with each reversal, up to this many times. */
const MOST_DOUBLINGS = 6;

/** Counts one more agreeing read, or the first. */
export function agreeing(before: Agreement | null, patience: Patience, now: Date): Agreement {
  if (!before) return { reads: 1, agreedMs: 0, seenAt: now };

  const gapMs = Math.max(0, now.getTime() - before.seenAt.getTime());

  return {
    reads: before.reads + 1,
    agreedMs: before.agreedMs + Math.min(gapMs, patience.longestGapMs),
    seenAt: now,
  };
}

/** `reversals` is how often the source has lately said such a thing and then taken it back. */
export function isConfirmed(agreement: Agreement, patience: Patience, reversals = 0): boolean {
  const neededMs = patience.forMs * 2 ** Math.min(reversals, MOST_DOUBLINGS);

  return agreement.reads >= patience.reads && agreement.agreedMs >= neededMs;
}
