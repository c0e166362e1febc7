import { type Clock, SECOND, after, latest } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import pLimit from 'p-limit';

/** Runs `send` if the host's delay has passed since its last request. Otherwise it answers when to try again. */
export type Gate = <T>(delayMs: number, send: () => Promise<T>) => Promise<{ result: T } | { retryAt: Date }>;

/**
 * Under a delay, all kinds of work at a host pass this gate one request at a time. The delay runs from the
 * end of one request to the start of the next, so the site never sees a shorter gap.
 */
export function createGate(
  db: Queryable,
  clock: Clock,
  { host, token }: { host: string; token: string },
): Gate {
  const oneAtATime = pLimit(1);

  async function tryToEnter(delayMs: number): Promise<Date | null> {
    const now = clock.now();
    const entered = await db.query<{ host: string }>(sql`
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

    const { gateUsedAt, gateToken } = await db.prisma.host.findUniqueOrThrow({ where: { host } });

    return latest(after(gateUsedAt!, delayMs), gateToken ? after(now, SECOND) : now);
  }

  return (delayMs, send) =>
    oneAtATime(async () => {
      const retryAt = await tryToEnter(delayMs);
      if (retryAt) return { retryAt };

      try {
        return { result: await send() };
      } finally {
        // One more millisecond, because clocks round down.
        const data = { gateToken: null, gateUsedAt: after(clock.now(), 1) };
        await db.prisma.host.updateMany({ where: { host, gateToken: token }, data });
      }
    });
}
