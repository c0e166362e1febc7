import { PUSH_QUEUE, type PushJob } from '@mannerly/alerts';
import { createCourier } from '@mannerly/alerts/courier';
import type { Platform, RunningApp } from '@mannerly/polling';

export async function start(platform: Platform): Promise<RunningApp> {
  const courier = await createCourier(platform);

  // The job ends as soon as the receiver's turn has begun, so however many are slow, none holds a worker's slot.
  const worker = platform.queues.work<PushJob>(PUSH_QUEUE, { concurrency: 4 }, async ({ receiver }) => {
    void courier.serve(receiver);
  });

  return {
    async stop() {
      await Promise.all([worker.stop(), courier.stop()]);
    },
  };
}
