// A made-up installation that has been running for a while. Its sites are all under .example, and none is ever due.
import { createWriteStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Db, sql } from '@mannerly/db';
import { SOURCE_KINDS } from '@mannerly/bots';
import type { Platform } from '@mannerly/polling';
import { applySources } from '@mannerly/testing';
import { catalogOf } from '../made-up-goods.ts';
import { seedOffers } from './offers.ts';
import { type Size, each } from './size.ts';
import { scheduleOf, seedTransit } from './transit.ts';

const LATER = sql`now() + interval '1 day'`;

function sourcesOf({ stores, boards, operators }: Size, hookUrl: string): string {
  const section = (name: string, count: number, entry: (n: number) => string[]) =>
    `${name}:\n${each(count, (n) => `  - ${entry(n).join('\n    ')}\n`).join('')}`;

  return [
    section('stores', stores, (n) => [`id: shop-${n}`, `url: https://shop-${n}.example`]),
    '  - { id: manual, url: "https://manual.example", catalog: manual }\n',
    section('notices', boards, (n) => [
      `id: board-${n}`,
      `operator: Board ${n}`,
      `feed: https://board-${n}.example/feed`,
    ]),
    section('transit', operators, (n) => [
      `id: buses-${n}`,
      `operator: Buses ${n}`,
      `schedule: https://buses-${n}.example/gtfs.zip`,
      `realtime: https://buses-${n}.example/vehicles.pb`,
    ]),
    section('webhooks', 1, () => [`url: ${hookUrl}`, 'secret: a-secret-for-the-benchmark']),
  ].join('');
}

/** Each offer's page, an earlier price and its clicks, and the record of our requests: a week of one store and two hours of the rest. */
async function seedCrawl(db: Db): Promise<void> {
  await db.query(sql`
    INSERT INTO pages (id, source_id, url, due_at, visited_at, interval_s, outcome, body_hash)
    SELECT id, source_id, url, ${LATER}, now(), 21600, 'product', md5(url) FROM offers`);
  await db.query(sql`SELECT setval('pages_id_seq', max(id)) FROM pages`);
  await db.query(sql`
    INSERT INTO prices (offer_id, since, price, currency, availability)
    SELECT id, seen_at - back * interval '1 day', price + back, currency, availability
    FROM offers, generate_series(1, CASE WHEN id % 100 = 1 THEN 50 ELSE id % 2 END) AS back`);
  await db.query(
    sql`INSERT INTO offer_clicks (offer_id, day, clicks) SELECT id, current_date, 1 + id % 7 FROM offers WHERE id % 5 = 0`,
  );
  await db.query(sql`
    INSERT INTO traffic (host, hour, bot, outcome, requests, bytes, peak)
    SELECT host, date_trunc('hour', now()) - back * interval '1 hour', 'products', outcome, 100, 5e7, 2
    FROM sources, generate_series(0, CASE id WHEN 'shop-0' THEN 167 ELSE 1 END) AS back,
         unnest(ARRAY['changed', 'not-modified']) AS outcome
    WHERE kind = 'store'`);
}

/** One in fifty is still listed. The rest have ended. */
async function seedNotices(db: Db, { notices, boards }: Size): Promise<void> {
  await db.query(sql`
    INSERT INTO notices (id, source_id, revision, url, title, headline, text, html, lines, stops, modes, periods,
                         translations, ended, published_at, updated_at, audience, affects)
    SELECT ('00000000-0000-4000-8000-' || lpad(n::text, 12, '0'))::uuid, board, 1, 'https://' || board || '.example/' || n, title, title, text, '<p>' || text || '</p>',
           ARRAY[line], '{}', CASE WHEN n % 500 = 0 THEN '{ferry}' ELSE '{bus}' END::text[], '[]', '[]', n % 50 <> 0, at, at,
           ARRAY['line:' || line, CASE WHEN n % 500 = 0 THEN 'part|mode:ferry' ELSE 'part|mode:bus' END],
           jsonb_build_array(jsonb_build_object('line', line))
    FROM generate_series(0, ${notices - 1}) AS n, LATERAL (
      SELECT 'board-' || n % ${boards} AS board, (n % 300)::text AS line, 'Line ' || n % 300 || ' is diverted' AS title,
             repeat('Buses take a detour because of road works at site ' || n || '. ', 5) AS text,
             now() - (${notices} - n) * interval '10 minutes' AS at) AS made`);
  await db.query(sql`
    WITH said AS (
      SELECT id, source_id, url, ended, updated_at,
             to_jsonb(notices) - '{id,source_id,revision,published_at,updated_at,expires_at}'::text[]
               || '{"communicationPeriods": []}' AS statement
      FROM notices
    ), revisions AS (INSERT INTO notice_revisions SELECT id, 1, statement, updated_at FROM said)
    INSERT INTO notice_sightings (id, notice_id, source_id, feed_id, kind, listed, identity, marks, link, statement, changed_at)
    SELECT said.id, said.id, source_id, feeds.id, 'feed', NOT ended, '{}', ARRAY[said.url], said.url, statement, updated_at
    FROM said JOIN feeds USING (source_id)`);
}

/** Copies of the file's webhook stand in for subscribers, and one event lies dead for each. */
async function seedAlerts(db: Db, { events, subscriptions }: Size): Promise<void> {
  await db.query(sql`
    INSERT INTO events (position, type, action, subject, topics, data, push, restricted, created_at, expires_at)
    SELECT n, CASE WHEN n % 1000 = 1 THEN 'source-health' ELSE 'notice' END, 'new', 'notice:' || n, '{line:board-0:1}',
           said, said, false, now(), ${LATER}
    FROM generate_series(1, ${events}) AS n,
         jsonb_build_object('title', 'Line ' || n || ' is diverted', 'body', repeat('Road works. ', 20)) AS said`);
  await db.query(sql`
    WITH crowd AS (
      INSERT INTO subscriptions (channel, address, destination, receiver, origin, types, created_at)
      SELECT channel, address, n, receiver, 'admin', types, created_at FROM subscriptions, generate_series(1, ${subscriptions}) AS n
      RETURNING id, receiver, destination::int AS n
    ), topics AS (INSERT INTO subscription_topics SELECT 'product:' || n, id FROM crowd)
    INSERT INTO deliveries (position, subscription_id, subject, receiver, rank, attempts, problem)
    SELECT n, id, 'notice:' || n, receiver, 0, 8, 'answered 503' FROM crowd`);
}

/** Fills the platform's database, and leaves in `folder` the files that the commands are given. */
export async function seedInstallation(platform: Platform, size: Size, folder: string, hookUrl: string) {
  const { db } = platform;
  const sources = sourcesOf(size, hookUrl);

  writeFileSync(join(folder, 'sources.yaml'), sources);
  writeFileSync(join(folder, 'gtfs.zip'), scheduleOf(size));
  await pipeline(catalogOf(1, size.offersEach), createWriteStream(join(folder, 'catalog.xml')));
  await pipeline(catalogOf(1, 2), createWriteStream(join(folder, 'shrunken.xml')));
  await applySources(platform, SOURCE_KINDS, sources);

  await Promise.all([
    seedOffers(db, size.storesWithOffers, size.offersEach).then(() => seedCrawl(db)),
    seedNotices(db, size)
      .then(() => seedAlerts(db, size))
      .then(() => seedTransit(db, size, join(folder, 'gtfs.zip'))),
  ]);

  await db.query(sql`UPDATE lanes SET due_at = ${LATER}`);
  await db.query(sql`UPDATE stores SET discover_at = ${LATER}`);
  await db.query(
    sql`UPDATE feeds SET due_at = ${LATER}, polled_at = now(), succeeded_at = now(), outcome = 'changed'`,
  );
}
