import { HOUR } from '../judge/terms.ts';
import { type ReaderCheck, timeOf } from './check.ts';
import { isWithin } from './truth.ts';

/** The operator of a source that keeps glitching need not hear of it more often than this. */
const STILL_TOLD_FOR = 6 * HOUR;
/** A crawled store's pages are not all read at one moment. */
const TOLD_WITHIN = 4 * HOUR;

export const reportsEachSweep: ReaderCheck = function* ({ sweeps }, { events }) {
  const reports = events.filter(({ type, action }) => type === 'source-health' && action === 'new');

  for (const { source, at, what } of sweeps) {
    const window = { from: at - STILL_TOLD_FOR, until: at + TOLD_WITHIN };

    if (!reports.some((report) => report.data.source === source && isWithin(report.at, window)))
      yield [25, `the operator was not told that ${source} had ${what} at ${timeOf(at)}`];
  }
};

export const appliesCorrections: ReaderCheck = function* ({ corrections }, { noticeLists, productLists }) {
  const looks = [
    ...noticeLists.map(({ at, notices }) => ({ at, shown: notices })),
    ...productLists.map(({ at, products }) => ({
      at,
      shown: products.flatMap(({ offers }) => offers).map(({ source, brand }) => ({ source, text: brand })),
    })),
  ];

  for (const { source, wrongText, goneBy } of corrections) {
    const late = looks.findLast(
      ({ at, shown }) =>
        at >= goneBy && shown.some((each) => each.source === source && each.text?.includes(wrongText)),
    );

    if (late) yield [33, `${source} still showed "${wrongText}" at ${timeOf(late.at)}`];
  }
};
