import type { LookupFunction } from 'node:net';
import {
  type Env,
  type SimulatedClock,
  type WorkKind,
  readSettings,
  simulatedClock,
} from '@mannerly/platform';
import { type Platform, type Work, openPlatform, passTime } from '@mannerly/polling';
import { type SourceKind, applySourcesFile, parseSourcesFile } from '@mannerly/sources';
import { NO_WORK_LIMIT } from './cli.ts';
import type { TestDatabase } from './database.ts';

export const TEST_CONTACT = 'https://bots.example/about';

/** Asks no resolver, so a source such as `https://shop.example` is unreachable on any network. */
const onlyLocalhost: LookupFunction = (name, _options, answer) =>
  void setImmediate(() => {
    if (name === 'localhost') answer(null, [{ address: '127.0.0.1', family: 4 }]);
    else answer(Object.assign(new Error(`A test cannot look up ${name}.`), { code: 'ENOTFOUND' }), []);
  });

function open(
  database: TestDatabase,
  env: Env,
  given?: Parameters<typeof openPlatform>[1],
): Promise<Platform> {
  const MANNERLY_LOG_LEVEL = process.env.TEST_LOG_LEVEL ?? 'error';
  const settings = readSettings({
    MANNERLY_CONTACT: TEST_CONTACT,
    MANNERLY_LOG_LEVEL,
    ...NO_WORK_LIMIT,
    ...database.env,
    ...env,
  });

  return openPlatform(settings, { ...given, lookup: given?.lookup ?? onlyLocalhost, brief: true });
}

/** A process's worth of the real system on a test database, in real time. */
export function testPlatform(database: TestDatabase, env: Env = {}): Promise<Platform> {
  return open(database, env);
}

/** Applies sources given as the text of sources.yaml, or as the value it would parse to. */
export function applySources(platform: Platform, kinds: SourceKind[], sources: string | object) {
  const text = typeof sources === 'string' ? sources : JSON.stringify(sources);

  return applySourcesFile(
    platform,
    parseSourcesFile(text, { name: 'sources.yaml', kinds, env: platform.settings.env }),
  );
}

interface Simulating {
  kinds: SourceKind[];
  works(platform: Platform): Partial<Record<WorkKind, Work>>;
  /** Pass an earlier simulation's clock to stand for a restart. */
  clock?: SimulatedClock;
  env?: Env;
  /** Stands in for DNS, so that a loopback site can have names. Without it, only `localhost` is found. */
  lookup?: LookupFunction;
}

/** The real system on a simulated clock. `pass(0)` does what is due now; `pass(DAY)` lives through a day. */
export async function simulation(database: TestDatabase, options: Simulating) {
  const { clock = simulatedClock('2027-03-01T08:00:00Z'), env = {} } = options;
  const platform = { ...(await open(database, env, { clock, lookup: options.lookup })), clock };
  const works = options.works(platform);

  return {
    ...platform,
    apply: (sources: string | object) => applySources(platform, options.kinds, sources),
    pass: (ms: number) => passTime(platform, works, ms),
  };
}
