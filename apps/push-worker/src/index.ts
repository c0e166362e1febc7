import { PUSH_QUEUE, type PushJob } from '@mannerly/alerts';
import { createCourier } from '@mannerly/alerts/courier';
import type { Platform, RunningApp } from '@mannerly/polling';

/** A job mostly waits for its receiver. There is room for so many that slow webhooks cannot keep a push waiting. */
const JOBS_AT_ONCE = 256;

export async function start(platform: Platform): Promise<RunningApp> {
  const courier = await createCourier(platform);

  const worker = platform.queues.work<PushJob>(
    PUSH_QUEUE,
    { concurrency: JOBS_AT_ONCE },
    async ({ receiver }, _stopping, showProgress) => {
      const { tally, finished } = courier.serve(receiver);
      showProgress(() => tally);
      await finished;

      // Among a push service's many devices a few always fail, so there the cause is only part of the result.
      if (tally.problem && !tally.delivered) throw new Error(`Nothing was delivered: ${tally.problem}`);

      return tally;
    },
  );

  return {
    async stop() {
      await Promise.all([worker.stop(), courier.stop()]);
    },
  };
}
