import { randomUUID } from 'node:crypto';
import { DAY, after } from '@mannerly/platform';
import { writeValue } from '@mannerly/db';
import type { Platform } from '@mannerly/polling';

const PREFIX = 'crawl-command-';

/**
 * A queue for one run of a command. Its name is written down, so that a later run can remove it if this one is
 * killed. A run that is still going by then loses only jobs, which its next tick offers again.
 */
export async function openOwnQueue({ db, queues, clock }: Platform) {
  async function remove(name: string) {
    await queues.queue(name).obliterate({ force: true });
    await db.prisma.storedValue.deleteMany({ where: { key: name } });
  }

  const abandoned = await db.prisma.storedValue.findMany({
    where: { key: { startsWith: PREFIX }, value: { lt: +after(clock.now(), -DAY) } },
  });
  for (const { key } of abandoned) await remove(key);

  const name = PREFIX + randomUUID();
  await writeValue(db, name, +clock.now());

  return { name, remove: () => remove(name) };
}
