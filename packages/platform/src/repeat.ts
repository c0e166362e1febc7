import { systemClock } from './clock.ts';

/** Runs a task now and again `everyMs` after each run ends, so runs never overlap. */
export function repeat(
  everyMs: number,
  task: (stopping: AbortSignal) => Promise<unknown>,
  onError: (error: unknown) => void,
): { stop(): Promise<void> } {
  const stopping = new AbortController();

  const running = (async () => {
    while (!stopping.signal.aborted) {
      await task(stopping.signal).catch(onError);
      await systemClock.sleep(everyMs, stopping.signal);
    }
  })();

  return {
    stop() {
      stopping.abort();
      return running;
    },
  };
}
