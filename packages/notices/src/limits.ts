/** Past any of these, the reader refuses the document and says which limit it broke. */
export const LIMITS = {
  /** A feed, a list or an entry's page, once unpacked. */
  documentBytes: 8 * 1024 * 1024,
  entries: 2000,
  /** In one GTFS Realtime snapshot. */
  alerts: 10_000,
  nesting: 256,
} as const;
