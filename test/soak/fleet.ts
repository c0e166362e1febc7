import { setTimeout as delay } from 'node:timers/promises';
import { type Env, MINUTE, SECOND } from '@mannerly/platform';
import { type CliRun, endProcess, freePort, startCli, waitFor } from '@mannerly/testing';

export const COPIES = {
  scheduler: 2,
  'product-worker': 2,
  'notice-worker': 2,
  'gtfs-worker': 2,
  'push-worker': 2,
  server: 1,
};

export type AppName = keyof typeof COPIES;

export interface Halt {
  from: number;
  until: number;
}

export interface Member extends CliRun {
  app: AppName;
  /** Its own contact, by which a site's log tells which process asked. */
  contact: string;
  /** From when to when it was frozen. A kill never ends. */
  halts: Halt[];
}

export type Fleet = Awaited<ReturnType<typeof startFleet>>;

const hasStarted = ({ output }: Member) => output.stderr.includes('"running"');
const isAlive = ({ child }: Member) => child.exitCode === null && child.signalCode === null;
const isHalted = ({ halts }: Member) => halts.some(({ until }) => until > Date.now());

/** `mannerly run` processes, each started again when it ends, as compose does. */
export async function startFleet(env: Env) {
  const port = await freePort();
  const members: Member[] = [];
  const endedUnasked: Member[] = [];
  let stopping = false;

  function start(app: AppName) {
    const contact = `https://bots.example/${app}-${members.length}/`;
    const run = startCli(['run', app], { ...env, MANNERLY_CONTACT: contact, PORT: String(port) });
    const member: Member = { ...run, app, contact, halts: [] };
    members.push(member);

    void member.exited.then(async () => {
      // One that starts while Postgres is away says so and ends.
      if (!stopping && hasStarted(member) && !isHalted(member)) endedUnasked.push(member);
      await delay(SECOND);
      if (!stopping) start(app);
    });
  }

  for (const [app, copies] of Object.entries(COPIES)) {
    for (let copy = 0; copy < copies; copy++) start(app as AppName);
  }

  const working = () =>
    members.filter((member) => hasStarted(member) && isAlive(member) && !isHalted(member));
  const size = members.length;

  return {
    members,
    endedUnasked,
    working,
    serverUrl: `http://127.0.0.1:${port}`,
    whole: () =>
      waitFor(() => working().length === size, 3 * MINUTE).catch(() => {
        const absent = members.filter((member) => !hasStarted(member)).slice(-size);

        throw new Error(absent.map(({ app, output }) => `${app} did not start: ${output.stderr}`).join('\n'));
      }),

    senderOf: ({ headers }) => members.find(({ contact }) => headers['user-agent']?.includes(contact)),

    /** `frozenMs` lets an answer reach it first, unread. */
    async kill({ child, halts }: Member, frozenMs = 0) {
      halts.push({ from: Date.now(), until: Infinity });
      if (frozenMs > 0 && child.kill('SIGSTOP')) await delay(frozenMs);
      await endProcess(child, 'SIGKILL');
    },

    async freeze({ child, halts }: Member, ms: number) {
      const halt = { from: Date.now(), until: Infinity };
      halts.push(halt);
      child.kill('SIGSTOP');
      await delay(ms);
      halt.until = Date.now();
      child.kill('SIGCONT');
    },

    /** Answers with the exit codes. */
    async stop(signal: NodeJS.Signals) {
      stopping = true;
      const alive = members.filter(isAlive);
      await Promise.all(alive.map(({ child }) => endProcess(child, signal)));

      return alive.map(({ child }) => child.exitCode);
    },
  };
}
