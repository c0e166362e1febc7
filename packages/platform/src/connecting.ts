import { setDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';

/** Enough for a distant server and one lost packet. Longer would eat a poll's time-out where an address is dead. */
const EACH_ADDRESS_MS = 2500;

/**
 * Where a name has several addresses, Node drops each but the last after 250 ms. A slow server whose last address is
 * dead could then never be reached. This holds for the whole process, Postgres and Redis included.
 */
export function allowSlowConnections(): void {
  setDefaultAutoSelectFamilyAttemptTimeout(EACH_ADDRESS_MS);
}
