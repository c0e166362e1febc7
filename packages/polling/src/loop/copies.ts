import { type Clock, after } from '@mannerly/platform';
import { type Changed, type Turn, deferred } from '@mannerly/fetcher';
import { bodyOf } from '@mannerly/net/body';
import { LRUCache } from 'lru-cache';

const MOST_BYTES = 64 * 2 ** 20;
const LARGEST_COPY = 32 * 2 ** 20;

/**
 * What previews have read, for as long as a promise forbids asking for it again. Other settings can then be tried on
 * the same bytes, and a source that is saved starts from them. They stay in memory, because a page may hold reviews.
 */
export interface Copies {
  find(url: string): Changed | undefined;
  urls(): string[];
  /** The turn, but it answers from a copy where there is one, and keeps what it does fetch for `keepMs`. */
  keeping(turn: Turn, keepMs: number): Turn;
  /** The turn, but it answers from the copies alone and never asks the site. */
  replaying(turn: Turn): Turn;
}

export function createCopies(clock: Clock): Copies {
  const kept = new LRUCache<string, { fetched: Changed; bytes: Buffer; until: Date }>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 1,
    ttlAutopurge: true,
  });

  function find(url: string): Changed | undefined {
    const copy = kept.get(url);

    // A reader may free the bytes that it is given.
    return copy && copy.until > clock.now()
      ? { ...copy.fetched, body: bodyOf(Buffer.from(copy.bytes)) }
      : undefined;
  }

  return {
    find,
    urls: () => [...kept.keys()],

    keeping: (turn, keepMs) => ({
      ...turn,

      async get(url, options) {
        const copy = find(url.href);
        if (copy) return copy;

        const fetched = await turn.get(url, options);
        if (fetched.kind === 'changed' && fetched.body.size <= LARGEST_COPY) {
          const bytes = Buffer.from(await fetched.body.bytes());
          kept.set(url.href, { fetched, bytes, until: after(fetched.askedAt, keepMs) }, { ttl: keepMs });
        }

        return fetched;
      },
    }),

    replaying: (turn) => ({
      ...turn,
      get: async (url) => find(url.href) ?? deferred(clock.now(), 'no preview has read it'),
    }),
  };
}
