import type { Queryable } from '@mannerly/db';
import type { Pace } from '../channels/channel.ts';

/**
 * A token bucket that all workers share, kept as the time from which the next request may go.
 * Call it with the receiver locked, and then `spend` what was used.
 */
export async function allowedRequests(tx: Queryable, name: string, { burst, everyMs }: Pace, now: Date) {
  const stored = await tx.prisma.receiver.findUnique({ where: { name } });
  const from = Math.max(stored?.nextSendAt?.getTime() ?? 0, now.getTime() - (burst - 1) * everyMs);

  return {
    count: Math.max(0, Math.floor((now.getTime() - from) / everyMs) + 1),

    async spend(requests: number): Promise<void> {
      const nextSendAt = new Date(from + requests * everyMs);
      await tx.prisma.receiver.upsert({
        where: { name },
        create: { name, nextSendAt },
        update: { nextSendAt },
      });
    },
  };
}
