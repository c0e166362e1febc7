import { setTimeout as delay } from 'node:timers/promises';
import { MINUTE, SECOND, messageOf } from '@mannerly/platform';
import type { Fault, LoggedRequest, Site } from '@mannerly/simweb';
import { type startPostgres, type startRedis, waitFor } from '@mannerly/testing';
import { type AppName, COPIES, type Fleet, type Halt } from './fleet.ts';
import type { World } from './world.ts';

export interface Stage {
  world: World;
  fleet: Fleet;
  postgres: Awaited<ReturnType<typeof startPostgres>>;
  redis: Awaited<ReturnType<typeof startRedis>>;
  /** Whether the server owes a visitor an answer just now. */
  isServing: () => boolean;
  /** The requests that a site's fault has hit. */
  struck: Map<LoggedRequest, Fault>;
  /** When Postgres was away. */
  outages: Halt[];
}

/** Waits for work to be in flight, and strikes. `luck` is from 0 up to 1. */
type Strike = (stage: Stage, luck: number) => Promise<unknown>;

const HURRY_AFTER_MS = 45 * SECOND;
/** A board may rest for over two minutes after a crash, and long outages may queue up before that. */
const PATIENCE_MS = 5 * MINUTE;
/** Shorter than a renewal is trusted, longer than a job's lock, and longer than a lease. */
const FREEZES_MS = [3 * SECOND, 17 * SECOND, 32 * SECOND];
/** The last is longer than a lease. */
const OUTAGES_MS = [SECOND, 2 * SECOND, 4 * SECOND, 28 * SECOND];

const SITE_FAULTS: Record<string, Fault[]> = {
  hangs: [{ hang: true }],
  drips: [{ dripMs: 200 }],
  resets: [{ reset: 'at-once' }, { reset: 'mid-body' }],
  lies: [{ status: 200 }, { status: 304 }, { status: 503 }],
};

/** They take as long as any other answer, so that other faults can meet them in flight. */
const TOO_MANY = { status: 429, delayMs: 700 };
const REFUSALS: Record<string, Fault[]> = {
  'answers 403': [{ ...TOO_MANY, status: 403 }],
  'answers 429': [TOO_MANY, { ...TOO_MANY, headers: { 'retry-after': '45' } }],
};

const lastInLine = new WeakMap<object, Promise<unknown>>();

interface Target {
  of: (stage: Stage) => Site[];
  path: RegExp;
  /** For a site that has gone unasked for longer than any freeze. */
  hurry?: (stage: Stage, site: Site) => Promise<void>;
}

/** Catalogs come due in order, and each is read once. */
function nextCatalog({ world, fleet }: Stage): Site[] {
  const isAsked = ({ log }: Site) => log.some(fleet.senderOf);

  return world.catalogs.filter((site) => !isAsked(site) && !lastInLine.has(site)).slice(0, 1);
}

const SITES: Record<string, Target> = {
  shop: { of: ({ world }) => world.others, path: /^\/products\// },
  catalog: { of: nextCatalog, path: /^\/catalog/, hurry: ({ world }, site) => world.makeDue(site) },
  board: { of: ({ world }) => world.boards, path: /^\/(feed|disruptions|notices)/ },
  'bus feed': { of: ({ world }) => world.operators, path: /\.pb$/ },
};

const REFUSERS: Record<string, Target> = {
  shop: { ...SITES.shop!, of: ({ world }) => world.refusers },
  // A 403 on an entry's page withholds its text for good.
  board: { ...SITES.board!, path: /^\/(feed|disruptions)/ },
  'bus feed': SITES['bus feed']!,
};

const pick = <T>(choices: T[], luck: number) => choices[Math.floor(luck * choices.length)]!;

function unanswered({ shops, boards, operators, receivers, answersWithinMs }: World) {
  const requests = [...shops, ...boards, ...operators].flatMap(({ log }) => log.slice(-8));
  const posts = receivers.flatMap((receiver) => receiver.posts.slice(-8));

  return [
    ...requests.filter(({ endedAt }) => endedAt === null),
    ...posts.filter(({ at }) => at > Date.now() - answersWithinMs / 2),
  ];
}

/** A worker is busy while it waits for a site or a receiver, and a scheduler while any worker is. */
function busyMember({ world, fleet, isServing }: Stage, app?: AppName) {
  const waiting = new Set(unanswered(world).map(fleet.senderOf));

  return fleet.working().find((member) => {
    if (app && member.app !== app) return false;
    if (app === 'server') return isServing();

    return app === 'scheduler' ? waiting.size > 0 : waiting.has(member);
  });
}

const whenBusy = (stage: Stage, app?: AppName) => waitFor(() => busyMember(stage, app), PATIENCE_MS);

function processFaults(app: AppName): [string, Strike][] {
  return [
    [`${app} killed`, async (stage) => stage.fleet.kill(await whenBusy(stage, app))],
    [
      `${app} frozen`,
      async (stage, luck) => stage.fleet.freeze(await whenBusy(stage, app), pick(FREEZES_MS, luck)),
    ],
  ];
}

/** Faults overlap, but each server or site has one at a time. */
function inTurn<T>(target: object, strike: () => Promise<T>) {
  const turn = Promise.allSettled([lastInLine.get(target)]).then(strike);
  lastInLine.set(target, turn);

  return turn;
}

function redisFault(signal?: NodeJS.Signals): Strike {
  return (stage, luck) =>
    inTurn(stage.redis, async () => {
      await whenBusy(stage);
      await (signal ? stage.redis.restart(signal, (1 + 3 * luck) * SECOND) : stage.redis.flush());
    });
}

function postgresFault(signal: NodeJS.Signals): Strike {
  return (stage, luck) =>
    inTurn(stage.postgres, async () => {
      await whenBusy(stage);

      const outage = { from: Date.now(), until: Infinity };
      stage.outages.push(outage);
      await stage.postgres.restart(signal, pick(OUTAGES_MS, luck));
      outage.until = Date.now();
    });
}

/** Each crash may rest a board again, so the wait starts over unless it had none. */
async function despiteCrashes<T>({ fleet }: Stage, ask: () => T) {
  const halts = () => fleet.members.flatMap((member) => member.halts).length;

  for (;;) {
    const before = halts();

    try {
      return await waitFor(ask, PATIENCE_MS);
    } catch (error) {
      if (halts() === before) throw error;
    }
  }
}

/** It hits the next request to a site of the sort. Sites that were hit are spared, so back-offs stay short. */
function siteFault({ of, path, hurry }: Target, faults: Fault[]) {
  return (stage: Stage, luck: number) => {
    const spared = of(stage).filter((site) => !lastInLine.has(site));
    const site = pick(spared.length > 0 ? spared : of(stage), (luck * 100) % 1);

    return inTurn(site, async () => {
      const before = site.log.length;
      const fault = pick(faults, luck);
      site.fault(path, { times: 1, ...fault });

      const hit = () => site.log.slice(before).find((request) => path.test(request.path));
      const hurrying = setInterval(() => void hurry?.(stage, site).catch(() => {}), HURRY_AFTER_MS);
      const request = await despiteCrashes(stage, hit).finally(() => clearInterval(hurrying));
      stage.struck.set(request, fault);

      return request;
    });
  };
}

const killDuringImport: Strike = async (stage, luck) => {
  const request = await siteFault(SITES.catalog!, [{}])(stage, luck);
  await delay(100 * luck);
  await stage.fleet.kill(stage.fleet.senderOf(request)!);
};

/** A 429 reaches a worker that never reads it, or that does so only when its lease is long gone. */
function unheardRefusal(target: Target, fault: Fault): Strike {
  return async (stage, luck) => {
    const sender = stage.fleet.senderOf(await siteFault(target, [fault])(stage, luck))!;

    await (luck < 0.5
      ? stage.fleet.kill(sender, 2 * SECOND)
      : stage.fleet.freeze(sender, FREEZES_MS.at(-1)!));
  };
}

function siteFaults(targets: Record<string, Target>, ways: Record<string, Fault[]>): [string, Strike][] {
  return Object.entries(targets).flatMap(([sort, target]) =>
    Object.entries(ways).map(([does, faults]): [string, Strike] => [
      `${sort} ${does}`,
      siteFault(target, faults),
    ]),
  );
}

function receiverFault(fault: Fault): Strike {
  return ({ world }, luck) => {
    const receiver = pick(world.receivers, luck);

    return inTurn(receiver, async () => {
      const before = receiver.posts.length;
      receiver.fault({ ...fault, times: 3 });
      await waitFor(() => receiver.posts.length > before, PATIENCE_MS);
    });
  };
}

export const FAULTS: [string, Strike][] = [
  ...(Object.keys(COPIES) as AppName[]).flatMap(processFaults),
  ['product-worker killed in an import', killDuringImport],
  ['Redis flushed', redisFault()],
  ['Redis restarted', redisFault('SIGKILL')],
  ['Postgres restarted', postgresFault('SIGINT')],
  ['Postgres crashed', postgresFault('SIGQUIT')],
  ...siteFaults(SITES, SITE_FAULTS),
  ...siteFaults(REFUSERS, REFUSALS),
  ['shop keeps refusing a lost worker', unheardRefusal(REFUSERS.shop!, { ...TOO_MANY, times: Infinity })],
  ...Object.entries(REFUSERS).map(([sort, target]): [string, Strike] => [
    `${sort} refuses a lost worker once`,
    unheardRefusal(target, TOO_MANY),
  ]),
  ['receiver fails', receiverFault({ status: 503 })],
  ['receiver hangs', receiverFault({ hang: true })],
];

/** Each round has every fault once, in the seed's order. Answers with those that found no work to hit. */
export async function inflict(stage: Stage, { rounds, overMs, random }): Promise<string[]> {
  const plan = Array.from({ length: rounds }, (_, round) =>
    FAULTS.map(([name, strike]) => ({
      name,
      strike,
      luck: random(),
      atMs: ((round + random()) * overMs) / rounds,
    })),
  );

  const missed = await Promise.all(
    plan.flat().map(async ({ name, strike, luck, atMs }) => {
      await delay(atMs);

      try {
        await strike(stage, luck);

        return [];
      } catch (error) {
        return `${name}: ${messageOf(error)}`;
      }
    }),
  );

  return missed.flat();
}
