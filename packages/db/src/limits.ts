/** A client that falls silent inside a transaction for this long is dropped, and its locks with it. */
export const IDLE_IN_TRANSACTION_MS = 30_000;

export const CONNECT_TIMEOUT_MS = 10_000;
