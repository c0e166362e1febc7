/** What a bot knows about one of its sources beyond its feeds. Anything left out is worked out from those. */
export interface StatusDetails {
  lastResult?: string | null;
  lastVisitAt?: Date | null;
  nextVisitAt?: Date | null;
  /** The share, from 0 to 1, of what the source offers that has been read. */
  coverage?: number | null;
  /** How long reading all of it once takes. */
  cycleSeconds?: number | null;
  /** Why it yields nothing. */
  stuck?: string | null;
  /** Why nothing has been read yet, though nothing is wrong. */
  waitsFor?: string | null;
  warning?: string | null;
  details?: Record<string, unknown>;
}
