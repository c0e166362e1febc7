import { type Thing, isThing } from '../source-offer.ts';

const MAX_VISITS = 200_000;

/** Branches that hold other products, other people's words, or the shop's own phrases. */
const ELSEWHERE =
  /related|recommend|similar|upsell|cross_?sell|accessor|impressions|reviews|recently|translations|i18n|^(?:cart|basket|menu|navigation|footer)$/i;

/** The objects in a value that pass the test, shallowest first. */
export function findThings(value: unknown, test: (thing: Thing) => boolean): Thing[] {
  const found: Thing[] = [];

  // A set, because Nuxt's state has cycles. It also iterates over what is added on the way.
  const queue = new Set([value]);
  for (const next of queue) {
    if (typeof next !== 'object' || next === null) continue;
    if (isThing(next) && test(next)) found.push(next);

    for (const key in next) {
      const inner = (next as Thing)[key];
      if (typeof inner === 'object' && inner !== null && queue.size < MAX_VISITS && !ELSEWHERE.test(key))
        queue.add(inner);
    }
  }

  return found;
}
