import { MINUTE, SECOND, after } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import type { PushText } from '../event.ts';
import { lastPosition, lockOutbox } from '../storage/outbox.ts';

export const TEST_EVERY_MS = 10 * SECOND;

const TEXT = {
  title: 'Test',
  body: 'Alerts will reach you here.',
  inLanguage: {
    pl: { title: 'Test', body: 'Alerty będą docierać tutaj.' },
    tr: { title: 'Deneme', body: 'Bildirimler buraya gelecek.' },
  },
  url: null,
  source: 'Mannerly',
  licence: null,
} satisfies PushText;

/** Sends a test the same way as any event, and gives its id. Gives nothing if the last test was too recent. */
export function sendTest(db: Db, id: string, now: Date): Promise<string | null> {
  return db.transaction(async (tx) => {
    await lockOutbox(tx);

    const [tested] = await tx.prisma.subscription.updateManyAndReturn({
      where: { id, OR: [{ testedAt: null }, { testedAt: { lte: after(now, -TEST_EVERY_MS) } }] },
      data: { testedAt: now, offReason: null },
    });
    if (!tested) return null;

    const subject = `test:${id}`;
    const event = await tx.prisma.event.create({
      data: {
        position: (await lastPosition(tx)) + 1,
        type: 'test',
        action: 'new',
        subject,
        data: {},
        push: TEXT,
        restricted: false,
        createdAt: now,
        expiresAt: after(now, 10 * MINUTE),
        deliveries: {
          create: { subscriptionId: id, subject, receiver: tested.receiver, rank: 0, dueAt: now },
        },
      },
    });

    return event.id;
  });
}
