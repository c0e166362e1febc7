import type { LookupFunction } from 'node:net';
import { afterAll, afterEach, beforeAll, beforeEach } from '@jest/globals';
import { type Env, type SimulatedClock, simulatedClock } from '@mannerly/platform';
import { type OwnerRequest, recordOwnerRequest } from '@mannerly/fetcher';
import { noticeKind, noticeWork } from '@mannerly/notices';
import { type StoredOffer, crawlWork, storeKind, storedOffers } from '@mannerly/products';
import {
  type Shop,
  type ShopOptions,
  type Site,
  type SiteOptions,
  startShop,
  startSite,
} from '@mannerly/simweb';
import type { Platform } from '@mannerly/polling';
import { sourceStatuses } from '@mannerly/sources';
import { type TestDatabase, simulation, testDatabase } from '@mannerly/testing';
import { transitBot, transitKind } from '@mannerly/transit';

/** No real resolver is asked: every name leads to the tests' own servers. */
const lookup: LookupFunction = (_name, _options, answer) =>
  answer(null, [{ address: '127.0.0.1', family: 4 }]);

export const paths = (site: Site) => site.log.map(({ path }) => path);
export const visitsTo = (site: Site, path: string) => site.log.filter((request) => request.path === path);
export const productVisits = (site: Site) => site.log.filter(({ path }) => path.startsWith('/products/'));
export const robotsTxt = (...lines: string[]) => ({ type: 'text/plain', body: lines.join('\n') });

/** Gives each test of a file an empty database, the real bots on a simulated clock, and sites on that clock. */
export function useWorld({ allBots = false } = {}) {
  const kinds = [storeKind, noticeKind, transitKind];
  let database: TestDatabase;
  let clock: SimulatedClock;
  let bots: Awaited<ReturnType<typeof simulation>>;
  let sites: Site[];

  async function start(env: Env = {}) {
    const works = (platform: Platform) => ({
      crawl: crawlWork(platform),
      ...(allBots && { notices: noticeWork(platform), ...transitBot(platform).works }),
    });

    bots = await simulation(database, { kinds, works, clock, lookup, env });
  }

  async function opened<T extends Site>(starting: Promise<T>): Promise<T> {
    const site = await starting;
    sites.push(site);

    return site;
  }

  beforeAll(async () => {
    database = await testDatabase();
  });

  beforeEach(async () => {
    clock = simulatedClock('2027-03-01T08:00:00Z');
    sites = [];
    await database.reset();
    await start();
  });

  afterEach(() => Promise.all([bots.close(), ...sites.map((site) => site.close())]));
  afterAll(() => database.close());

  const now = () => clock.now();
  const shop = (options: ShopOptions = {}) =>
    opened(startShop({ now, products: 3, otherPages: false, ...options }));

  return {
    now,
    opened,
    shop,
    site: (options: SiteOptions = {}) => opened(startSite({ now, ...options })),
    platform: () => bots,
    dump: () => database.dump(),
    apply: async (sources: object | string) => bots.apply(sources),
    pass: (ms: number) => bots.pass(ms),
    ownerAsks: (site: Site, request: OwnerRequest) => recordOwnerRequest(bots.db, site.host, request, now()),
    status: async () => (await sourceStatuses(bots.db, { kinds, now: now() }))[0]!,

    /** A shop that is the only source. Nothing is asked of it until time passes. */
    async store(options: ShopOptions = {}, entry: object = {}): Promise<Shop> {
      const started = await shop(options);
      await bots.apply({ stores: [{ id: 'shop', url: started.url, ...entry }] });

      return started;
    },

    /** Forgets everything that is not in the database. */
    async restart(env?: Env) {
      await bots.close();
      await start(env);
    },

    async offers(): Promise<StoredOffer[]> {
      const offers = [];
      for await (const batch of storedOffers(bots.db, {})) offers.push(...batch);

      return offers;
    },
  };
}
