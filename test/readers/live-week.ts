import { DAY, HOUR, MINUTE, simulatedClock } from '@mannerly/platform';
import { type Week, brokenPromises, brokenPromisesToReaders, startWeek } from '@mannerly/simweb';
import type { TestDatabase } from '@mannerly/testing';
import { startPeople } from './people.ts';
import { startSystem } from './system.ts';

const DAYS = 7;
/** For the operator to correct its selectors, and for a regular visit after that, before any store changes. */
const CALM_HOURS = 12;
/** A rider who is over the limit of pushes is owed a summary for this long after the last notice. */
const SUMMARY_MINUTES = 11;

/** With `mistaken`, two selectors pick the wrong text. */
function sourcesOf({ stores, publishers: { feed, page, alerts } }: Week, webhook: object, mistaken: boolean) {
  const withCatalog = ({ source, site, catalogUrl }, every: string) => ({
    id: source,
    url: site.url,
    catalog: { url: catalogUrl, every },
  });
  const named = ({ source, operator }) => ({ id: source, operator });

  return {
    stores: [
      {
        id: stores.crawled.source,
        url: stores.crawled.site.url,
        ...(mistaken && { selectors: { brand: 'footer' } }),
      },
      withCatalog(stores.catalog, '3h'),
      withCatalog(stores.unreliable, '6h'),
      withCatalog(stores.steady, '1d'),
    ],
    notices: [
      { ...named(feed), feed: feed.url, body: mistaken ? 'header' : 'div.impediment-content' },
      { ...named(page), page: page.url },
    ],
    transit: [{ ...named(alerts), schedule: `${alerts.site.url}/gtfs.zip`, realtime: [alerts.url] }],
    webhooks: [webhook],
  };
}

/** Runs the real system through one seed's week, and answers with what the judges found. docs/readers.md describes it. */
export async function liveWeek(database: TestDatabase, seed: string) {
  const clock = simulatedClock('2027-03-01T06:00:00Z');
  const startedAt = clock.now().getTime();
  const elapsed = () => clock.now().getTime() - startedAt;

  const week = await startWeek(seed, () => clock.now());
  const people = await startPeople(week, () => system);
  let system = await startSystem(database, clock, people.env);

  let minutes = 0;
  const restartAt = 20 + Math.floor(week.random() * 120);

  /** Every bot runs, a minute at a time, for as long as the publishers have something to do. */
  async function followNews(goesOn: () => boolean) {
    while (goesOn()) {
      await system.runEveryBot(MINUTE);
      people.collect();
      await people.lookAtOperators();
      if (++minutes % 5 === 0) await people.lookAtNotices();

      if (minutes === restartAt) {
        await system.close();
        system = await startSystem(database, clock, people.env);
      }
    }
  }

  /** Only the crawler runs, an hour at a time. */
  async function followTrade(untilMs: number, act: () => unknown) {
    while (elapsed() < untilMs) {
      act();
      await system.runCrawler(HOUR - (elapsed() % HOUR));
      people.collect();
      if (elapsed() % (3 * HOUR) === 0) await people.lookAtProducts();
    }
  }

  async function deliverSummaries() {
    for (let left = SUMMARY_MINUTES; left > 0; left--) {
      await system.runCourier(MINUTE);
      people.collect();
    }
  }

  async function correctSelectors() {
    const now = clock.now().getTime();

    await system.apply(sourcesOf(week, people.webhook, false));
    week.truth.corrections.push(
      { source: week.stores.crawled.source, wrongText: 'A simulated shop', goneBy: now + 7 * HOUR },
      { source: week.publishers.feed.source, wrongText: 'Tickets and fares', goneBy: now + 2 * MINUTE },
    );
    await followNews(() => clock.now().getTime() < now + 2 * MINUTE);
    await people.lookAtNotices();

    return now;
  }

  try {
    const opening = week.opening();
    opening();
    await system.apply(sourcesOf(week, people.webhook, true));
    await system.runEveryBot(0);
    await system.runCrawler(0);
    const leave = await people.follow();
    await followNews(opening);
    await people.lookAtNotices();
    await people.lookAtProducts();
    const correctedAt = await correctSelectors();

    const trade = week.trade();

    for (let day = 0; day < DAYS; day++) {
      // The reader and the collector have been down since yesterday, and now catch up.
      await people.lookAtOperators();
      await system.runEveryBot(MINUTE);

      await followNews(week.newsOn(day));
      await system.sumArrivals();
      await people.lookAtPunctuality();
      await deliverSummaries();
      await people.lookAtNotices();
      if (day % 3 === 0) await people.lookAtLinesAndStops();
      if (day === 3) await leave();

      await followTrade((day + 1) * DAY, () => elapsed() >= CALM_HOURS * HOUR && trade());
    }

    await people.lookAtHistories();
    // A look at the same instant as the request could not be told from one before it.
    clock.advance(MINUTE);
    await people.askToStop(week.stores.catalog);
    await people.lookAtProducts();

    return {
      truth: week.truth,
      received: people.received,
      minutes,
      isUnfinished: trade(),
      breaches: [
        ...week.sites.flatMap(({ log }) => brokenPromises(log, { changedAt: [correctedAt] })),
        ...brokenPromisesToReaders(week.truth, people.received),
        ...people.violations(),
      ],
    };
  } finally {
    await Promise.all([system.close(), week.close(), people.close()]);
  }
}
