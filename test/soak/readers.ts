import { MINUTE } from '@mannerly/platform';
import { type Truth, brokenPromisesToReaders, emptyTruth } from '@mannerly/simweb';
import { hasRefused } from './ledger.ts';
import { type World, everListed } from './world.ts';

/** Faults may delay any news, so nothing here has a deadline. A board that has refused may not have been read again. */
function incidentsIn(world: World, since: number): Truth['incidents'] {
  return world.boards.flatMap((board, n) =>
    everListed(world, board).map((notice) => {
      const changes: Truth['incidents'][number]['changes'] = [];

      if (+notice.publishedAt >= since)
        changes.push({ from: +notice.publishedAt, until: Infinity, optional: hasRefused(board) });
      if (world.withdrawn.get(board) === notice)
        changes.push({ from: since + 3 * MINUTE, until: Infinity, ending: 'absence', optional: true });

      return {
        source: `board-${n}`,
        operator: `Operator ${n}`,
        place: notice.headline,
        audience: ['every operator'],
        changes,
        shownBy: Infinity,
      };
    }),
  );
}

function listingsIn({ shops, catalogs, firstPrices }: World, since: number): Truth['listings'] {
  return Object.entries({ shop: shops, catalog: catalogs }).flatMap(([kind, sites]) =>
    sites.flatMap((shop, n) =>
      shop.products.map(({ name, price }, index) => ({
        source: `${kind}-${n}`,
        name,
        used: false,
        prices: [
          { from: 0, shownBy: 0, amount: firstPrices.get(shop)![index]! },
          { from: since, shownBy: Infinity, amount: price },
        ],
      })),
    ),
  );
}

/** What the phone and a webhook received, judged by the promises to shoppers and riders. */
export function brokenToReaders(world: World, since: number): string[] {
  const truth = { ...emptyTruth(), incidents: incidentsIn(world, since), listings: listingsIn(world, since) };

  return brokenPromisesToReaders(truth, world.inbox.received);
}
