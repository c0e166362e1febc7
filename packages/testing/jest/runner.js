import LightRunner from 'jest-light-runner/child-process';

/** Answers one worker's request for its settings. */
function channelFor(workerData) {
  let send;

  return {
    onMessage: (listener) => void (send = listener),
    postMessage(message) {
      if (message === 'jest-light-runner-get-worker-data')
        send({ type: 'jest-light-runner-worker-data', workerData });
    },
  };
}

/**
 * The library's workers share one channel. It answers them all when the first asks, and only once, so a worker that was
 * still starting waits for ever. Here each has its own. These members are not public, so the version is pinned.
 */
export default class Runner extends LightRunner {
  _runTest(test) {
    const projectConfig = test.context.config;
    const pool = this._testRunners.get(projectConfig)?.pool;
    if (!pool) return super._runTest(test);

    const workerData = { globalConfig: this._globalConfig, projectConfig, runtime: this._runtime };

    return pool.run(test.path, { channel: channelFor(workerData) });
  }
}
