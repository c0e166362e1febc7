import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { raw, sql } from '@mannerly/db';
import { DAY, installPath } from '@mannerly/platform';
import { testDatabase } from '@mannerly/testing';

const folder = installPath('prisma/migrations');
const name = readdirSync(folder).find((each) => each.endsWith('_price_history'));
const script = readFileSync(`${folder}/${name}/migration.sql`, 'utf8');
const dataSteps = script.slice(script.indexOf('UPDATE offers')).split(/(?<=;)\n\n(?=UPDATE|--)/);

const day = (number) => new Date(Date.UTC(2027, 0, 1) + number * DAY);

test('history that was stored without ends gets them, and the gaps that its events show', async () => {
  const database = await testDatabase();
  const { prisma } = database.db;
  const event = (type, action, subject, data, at) =>
    prisma.event.create({
      data: {
        type,
        action,
        subject,
        data,
        push: {},
        restricted: false,
        createdAt: day(at),
        expiresAt: day(at),
      },
    });

  async function offer(id, sourceId, ...prices) {
    const source = { id: sourceId, kind: 'store', name: sourceId, host: sourceId, config: {}, origin: 'cli' };
    await prisma.source.createMany({ data: source, skipDuplicates: true });
    await prisma.product.create({ data: { id } });
    await prisma.offer.create({
      data: { id, sourceId, key: `${id}`, productId: id, url: '', availability: 'in_stock', seenAt: day(60) },
    });
    await prisma.price.createMany({
      data: prices.map(([at, price, availability = 'in_stock']) => ({
        offerId: id,
        since: day(at),
        price,
        availability,
      })),
    });
  }

  try {
    await offer(1, 'up', [0, 950], [50, 1400]);
    await offer(2, 'up', [0, 950]);
    await offer(3, 'up', [0, 950, 'out_of_stock'], [50, 1400]);
    await offer(4, 'down', [0, 950], [50.5, 1400]);
    await offer(5, 'down', [0, 950]);
    await event('source-health', 'new', 'source-health:down', { source: 'down' }, 7);
    await event('source-health', 'ended', 'source-health:down', { source: 'down' }, 50);
    for (const offerId of [1, 2, 3])
      await event('back-in-stock', 'new', `offer:${offerId}`, { offerId, previousPrice: '950' }, 50);

    for (const step of dataSteps) await database.db.query(sql`${raw(step)}`);

    const rows = await prisma.price.findMany({ orderBy: [{ offerId: 'asc' }, { since: 'asc' }] });
    expect(
      rows.map(({ offerId, price, since, until }) => [Number(offerId), Number(price), since, until]),
    ).toEqual([
      [1, 950, day(0), day(0)],
      [1, 1400, day(50), null],
      [2, 950, day(0), day(0)],
      [2, 950, day(50), null],
      [3, 950, day(0), day(50)],
      [3, 1400, day(50), null],
      [4, 950, day(0), day(7)],
      [4, 1400, day(50.5), null],
      [5, 950, day(0), day(7)],
      [5, 950, day(50), null],
    ]);
  } finally {
    await database.close();
  }
});
