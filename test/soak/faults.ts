import { setTimeout as delay } from 'node:timers/promises';
import { MINUTE, SECOND } from '@mannerly/config';
import type { Fault, LoggedRequest, Site } from '@mannerly/simweb';
import { type startPostgres, type startRedis, waitFor } from '@mannerly/testing';
import { type AppName, COPIES, type Fleet } from './fleet.ts';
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
}

/** Waits for work to be in flight, and strikes. `luck` is from 0 up to 1. */
type Strike = (stage: Stage, luck: number) => Promise<unknown>;

const PATIENCE_MS = 2 * MINUTE;
/** Shorter than a renewal is trusted, longer than a job's lock, and longer than a lease. */
const FREEZES_MS = [3 * SECOND, 17 * SECOND, 32 * SECOND];

const SITE_FAULTS: Record<string, Fault[]> = {
  hangs: [{ hang: true }],
  drips: [{ dripMs: 200 }],
  resets: [{ reset: 'at-once' }, { reset: 'mid-body' }],
  lies: [{ status: 200 }, { status: 304 }, { status: 503 }],
};

const SITES = {
  shop: { of: (world: World) => world.shops, path: /^\/products\// },
  board: { of: (world: World) => world.boards, path: /^\/(feed|disruptions|notices)/ },
  'bus feed': { of: (world: World) => world.operators, path: /\.pb$/ },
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

const lastInLine = new WeakMap<object, Promise<unknown>>();

/** Faults overlap, but each server or site has one at a time. */
function inTurn(target: object, strike: () => Promise<unknown>) {
  const turn = Promise.allSettled([lastInLine.get(target)]).then(strike);
  lastInLine.set(target, turn);

  return turn;
}

function serverFault(name: 'postgres' | 'redis', signal?: NodeJS.Signals): Strike {
  return (stage, luck) =>
    inTurn(stage[name], async () => {
      await whenBusy(stage);
      await (signal ? stage[name].restart(signal, (1 + 3 * luck) * SECOND) : stage.redis.flush());
    });
}

/** It hits the next request to any site of the sort. No site is hit twice, so back-offs stay short. */
function siteFault({ of, path }: (typeof SITES)['shop'], faults: Fault[]): Strike {
  return async ({ world, struck }, luck) => {
    const spared = (of(world) as Site[]).filter((site) => !lastInLine.has(site));
    const site = pick(spared.length > 0 ? spared : of(world), (luck * 100) % 1);

    await inTurn(site, async () => {
      const before = site.log.length;
      const fault = pick(faults, luck);
      site.fault(path, { ...fault, times: 1 });

      const hit = () => site.log.slice(before).find((request) => path.test(request.path));
      struck.set(await waitFor(hit, PATIENCE_MS), fault);
    });
  };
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
  ['Redis flushed', serverFault('redis')],
  ['Redis restarted', serverFault('redis', 'SIGKILL')],
  ['Postgres restarted', serverFault('postgres', 'SIGINT')],
  ['Postgres crashed', serverFault('postgres', 'SIGQUIT')],
  ...Object.entries(SITES).flatMap(([sort, sites]) =>
    Object.entries(SITE_FAULTS).map(([does, faults]): [string, Strike] => [
      `${sort} ${does}`,
      siteFault(sites, faults),
    ]),
  ),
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

      return strike(stage, luck).then(
        () => [],
        (error: Error) => `${name}: ${error.message}`,
      );
    }),
  );

  return missed.flat();
}
