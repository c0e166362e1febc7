import { createRequire } from 'node:module';
import { InputError, type Log, SECOND, type Settings, systemClock } from '@mannerly/platform';
import type * as BullMQ from 'bullmq';
import type * as IORedis from 'ioredis';
import { type Postgres, onPostgres } from './postgres.ts';

const load = createRequire(import.meta.url);

export type JobQueue<Data> = BullMQ.Queue<Data, unknown, string, Data, unknown, string>;

export type WorkOptions = Pick<BullMQ.WorkerOptions, 'concurrency' | 'limiter'>;

export interface RunningWorker {
  /** Takes no more jobs, tells the running ones through their signal, and waits for them. */
  stop(): Promise<void>;
}

/**
 * What it answers is the job's result on Bull Board, and what it throws is the job's failure. A function given to
 * `showProgress` is called once a second while the job runs, so a short job pays nothing for it.
 */
export type JobHandler<Data> = (
  data: Data,
  stopping: AbortSignal,
  showProgress: (soFar: () => object) => void,
) => Promise<unknown>;

export interface Queues {
  queue<Data>(name: string): JobQueue<Data>;
  work<Data>(name: string, options: WorkOptions, handle: JobHandler<Data>): RunningWorker;
  /** Loads the libraries and connects to Redis now, rather than on first use. */
  load(): void;
  /** Redis's `maxmemory-policy`. Null without Redis, or if it does not say. */
  evictionPolicy(): Promise<string | null>;
  close(): Promise<void>;
}

/**
 * Each queue keeps this many finished and failed jobs for Bull Board. A kept job blocks its `jobId`, so to have only
 * one job for something, use `deduplication`.
 */
const JOB_DEFAULTS = { removeOnComplete: 100, removeOnFail: 100 };
/** BullMQ logs each step of each job, and nothing here reads that log. */
const STREAMS = { events: { maxLen: 200 } };

/** Short, so that a killed worker's jobs come back quickly. A job that runs twice does no harm. */
const STALL_CHECKS = { lockDuration: 15 * SECOND, stalledInterval: 5 * SECOND, maxStalledCount: 5 };

type QueueSettings = Pick<Settings, 'redisUrl' | 'queuePrefix'>;

function connect(settings: QueueSettings, postgres: Postgres) {
  // Only BullMQ's CommonJS build can load `pg` and so manage its own Postgres connections and migrations.
  const library = load('bullmq') as typeof BullMQ;
  const { Redis } = load('ioredis') as typeof IORedis;
  const redis = settings.redisUrl ? new Redis(settings.redisUrl, { maxRetriesPerRequest: null }) : null;
  const { connection, backend, pool } = redis ? {} : onPostgres(library, postgres);

  // Both back ends have the same interface, but the library types each by its connection.
  const shared = (
    redis ? { connection: redis, prefix: settings.queuePrefix } : { connection }
  ) as BullMQ.QueueOptions;

  return { Queue: library.Queue, Worker: library.Worker, redis, pool, shared, backend: backend as undefined };
}

/** BullMQ on Redis, or on the given Postgres when no Redis is set. */
export function openQueues(settings: QueueSettings, postgres: Postgres, log: Log): Queues {
  const queues = new Map<string, JobQueue<never>>();
  let link: ReturnType<typeof connect> | undefined;

  let warnedAt = 0;
  function warn(err: unknown) {
    if (Date.now() - warnedAt < 10 * SECOND) return;

    warnedAt = Date.now();
    log.warn({ err }, `the queue's ${settings.redisUrl ? 'Redis' : 'database'} reported an error`);
  }

  /** Most commands use no queue, and loading the libraries would be a quarter of their start. */
  function connected() {
    if (!link) {
      link = connect(settings, postgres);
      link.redis?.on('error', warn);
    }

    return link;
  }

  return {
    queue<Data>(name: string) {
      if (!queues.has(name)) {
        const { Queue, shared, backend } = connected();
        const opened = new Queue(
          name,
          { ...shared, defaultJobOptions: JOB_DEFAULTS, streams: STREAMS },
          backend,
        );
        queues.set(name, opened.on('error', warn) as JobQueue<never>);
      }

      return queues.get(name) as JobQueue<Data>;
    },

    work<Data>(name: string, options: WorkOptions, handle: JobHandler<Data>) {
      const running = new Map<Promise<unknown>, AbortController>();
      let stopped = false;

      async function run(job: BullMQ.Job<Data>) {
        if (stopped) return { skipped: 'the worker was stopping' };

        const stopping = new AbortController();
        let showing: NodeJS.Timeout | undefined;
        const work = handle(job.data, stopping.signal, (soFar) => {
          showing ??= setInterval(() => void job.updateProgress(soFar()).catch(warn), SECOND).unref();
        });
        running.set(work, stopping);

        return work.finally(() => {
          clearInterval(showing);
          running.delete(work);
        });
      }

      const { Worker, shared, backend } = connected();
      const worker = new Worker<Data>(name, run, { ...shared, ...STALL_CHECKS, ...options }, backend);
      worker.on('error', warn);
      worker.on('failed', (job, err) => {
        // A site's failure is no fault of ours, and `status` reports it.
        log[err instanceof InputError ? 'debug' : 'error'](
          { err, queue: name, job: job?.name },
          'a job failed',
        );
      });

      return {
        async stop() {
          stopped = true;
          const closed = worker.close().catch(warn);
          for (const stopping of running.values()) stopping.abort();
          await Promise.allSettled(running.keys());
          await briefly(closed);
        },
      };
    },

    load: () => void connected(),

    async evictionPolicy() {
      const memory = await connected().redis?.info('memory');

      return /^maxmemory_policy:(\S+)/m.exec(memory ?? '')?.[1] ?? null;
    },

    async close() {
      await briefly(Promise.allSettled([...queues.values()].map((queue) => queue.close())));
      link?.redis?.disconnect();
      if (link?.pool) await briefly(link.pool.end());
    },
  };
}

/** BullMQ waits for ever for a server that is away, which must not hold up an exit. */
async function briefly(closing: Promise<unknown>): Promise<void> {
  const done = new AbortController();
  await Promise.race([closing, systemClock.sleep(1.5 * SECOND, done.signal)]);
  done.abort();
}
