import { type Clock, SECOND, after, latest } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import type { Lease } from './lease.ts';

export interface Gate {
  /** Null once inside, and then `leave` must follow. Otherwise, the time to try again. */
  enter(delayMs: number): Promise<Date | null>;
  leave(): Promise<void>;
}

/**
 * Under a delay, all kinds of work at a host pass this gate one request at a time. The delay runs from the
 * end of one request to the start of the next, so the site never sees a shorter gap.
 */
export function createGate(db: Queryable, clock: Clock, { host, token }: Lease): Gate {
  let occupied: Promise<void> | null = null;
  let vacate = () => {};

  async function tryToEnter(delayMs: number): Promise<Date | null> {
    const now = clock.now();
    const entered = await db.query(sql`
      INSERT INTO hosts (host, gate_token, gate_used_at, gate_delay_ms) VALUES (${host}, ${token}, ${now}, ${delayMs})
      ON CONFLICT (host) DO UPDATE
      SET gate_token = excluded.gate_token, gate_used_at = excluded.gate_used_at, gate_delay_ms = excluded.gate_delay_ms
      WHERE hosts.gate_token IS NULL AND (hosts.gate_used_at IS NULL OR hosts.gate_used_at <= ${after(now, -delayMs)})
      RETURNING host`);
    if (entered.length > 0) return null;

    // A holder that died inside never said when its request ended, so the whole delay starts again.
    await db.query(sql`
      UPDATE hosts SET gate_token = NULL, gate_used_at = ${now}
      WHERE host = ${host} AND gate_token IS NOT NULL AND NOT EXISTS (
        SELECT FROM lanes
        WHERE lanes.host = hosts.host AND lease_token = gate_token AND lease_token <> ${token}
          AND lease_expires_at > clock_timestamp())`);

    const [gate] = await db.query<{ usedAt: Date; busy: boolean }>(sql`
      SELECT gate_used_at AS used_at, gate_token IS NOT NULL AS busy FROM hosts WHERE host = ${host}`);

    return latest(after(gate!.usedAt, delayMs), gate!.busy ? after(now, SECOND) : now);
  }

  return {
    async enter(delayMs) {
      while (occupied) await occupied;
      occupied = new Promise((resolve) => {
        vacate = () => {
          occupied = null;
          resolve();
        };
      });

      let inside = false;
      try {
        const retryAt = await tryToEnter(delayMs);
        inside = retryAt === null;

        return retryAt;
      } finally {
        if (!inside) vacate();
      }
    },

    async leave() {
      // One more millisecond, because clocks round down.
      await db
        .query(sql`
          UPDATE hosts SET gate_token = NULL, gate_used_at = ${after(clock.now(), 1)}
          WHERE host = ${host} AND gate_token = ${token}`)
        .finally(vacate);
    },
  };
}
