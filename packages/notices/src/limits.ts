/** Past any of these, the reader refuses the document and says which limit it broke. */
export const LIMITS = {
  entries: 2000,
  /** In one GTFS Realtime snapshot. */
  alerts: 10_000,
  nesting: 1000,
  /** In a feed or a web page, and side by side in one of its elements. Selectors slow down quadratically with the second. */
  elements: 100_000,
  siblings: 5000,
} as const;

/** For a feed, a list or an entry's page. The size is once unpacked. */
export const DOWNLOAD = { maxBytes: 8 * 2 ** 20, timeoutMs: 15_000 };
