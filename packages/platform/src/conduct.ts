import { DAY, HOUR, MINUTE, SECOND } from './clock.ts';

export const BOTS = ['products', 'notices', 'transit'] as const;
export type Bot = (typeof BOTS)[number];

/** A host takes one turn at a time of each kind, so a long download never holds up its polls. */
export const WORK_KINDS = ['crawl', 'notices', 'realtime', 'download'] as const;
export type WorkKind = (typeof WORK_KINDS)[number];

export const BOT_OF: Record<WorkKind, Bot> = {
  crawl: 'products',
  notices: 'notices',
  realtime: 'transit',
  download: 'transit',
};

/** Per host, across the fleet. A store's own setting replaces the figure for `crawl`. */
export const REQUESTS_AT_ONCE: Record<WorkKind, number> = { crawl: 2, notices: 1, realtime: 2, download: 1 };

export interface BotConduct {
  name: string;
  purpose: string;
  /** Attempts at one request after a network error or a 5xx. */
  tries: number;
  /** Answers that close the whole host to this bot. */
  refusals: readonly number[];
  /** How long a refusal closes the host. It doubles while refusals go on. */
  closedFor: { first: number; longest: number };
}

/** What the bots promise. The fetcher and the pollers enforce these values, and `/bot` prints them. */
export const CONDUCT = {
  robotsMaxAge: HOUR,
  ownerRequestsWithin: 5 * SECOND,
  /** How long a request's signature can be verified, and so replayed. */
  signatureLasts: MINUTE,
  /** Validators get stuck, so a frequent poll may go without them this often. */
  unconditionalEvery: HOUR,

  products: {
    name: 'MannerlyPriceBot',
    purpose: 'price comparison',
    tries: 1,
    refusals: [403, 429],
    closedFor: { first: HOUR, longest: 7 * DAY },
    concurrency: { least: 2, most: 5 },
    /** `rarely` is for products long sold out, and is also how often a page may go without validators. */
    revisit: { soonest: 3 * HOUR, latest: DAY, rarely: 7 * DAY },
    sitemapsEvery: DAY,
  },

  notices: {
    name: 'MannerlyNoticeBot',
    purpose: 'transit disruption notices',
    tries: 3,
    refusals: [429],
    closedFor: { first: 2 * MINUTE, longest: HOUR },
    pollEvery: MINUTE,
    controlFetchEvery: 15 * MINUTE,
  },

  transit: {
    name: 'MannerlyTransitBot',
    purpose: 'transit punctuality measurement',
    tries: 1,
    refusals: [429],
    closedFor: { first: 30 * SECOND, longest: 5 * MINUTE },
    realtimeEvery: { soonest: 10 * SECOND, latest: 30 * SECOND },
    archiveEvery: DAY,
    longestBackOff: 5 * MINUTE,
  },
} as const satisfies Record<Bot, BotConduct & Record<string, unknown>> & Record<string, unknown>;

export interface Identity {
  name: string;
  version: string;
  purpose: string;
}

export function userAgent(bot: Identity, operator: { contact: string | null; environment: string }): string {
  const details = [
    `+${operator.contact ?? 'no-contact-set'}`,
    bot.purpose,
    ...(operator.environment === 'production' ? [] : [operator.environment]),
  ];

  return `${bot.name}/${bot.version} (${details.join('; ')})`;
}
