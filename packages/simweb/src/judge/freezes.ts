import type { LoggedRequest } from '../site/request-log.ts';
import { chargeOf } from './terms.ts';

export type Judge = (log: LoggedRequest[]) => string[];

/**
 * A frozen process may release the requests it was about to send. So a breach stands only if the same request breaks
 * the same promise with those dated from the freeze. `frozenAt` gives that time for a released request.
 */
export function breachesDespiteFreezes(
  log: LoggedRequest[],
  judge: Judge,
  frozenAt: (request: LoggedRequest) => number | undefined,
): string[] {
  const dated = log.map((request) => ({ ...request, at: frozenAt(request) ?? request.at }));

  const backdated = dated.map((request) => {
    const overtaking = dated.filter(
      ({ bot, at, order, endOrder }) =>
        bot === request.bot &&
        at > request.at &&
        order < request.order &&
        (endOrder ?? Infinity) > request.order,
    );

    return { ...request, botInFlight: request.botInFlight - overtaking.length };
  });
  const charges = new Set(judge(backdated.toSorted((a, b) => a.at - b.at)).map(chargeOf));

  return judge(log).filter((breach) => charges.has(chargeOf(breach)));
}
