import { SECOND } from '@mannerly/platform';
import { say } from '../output.ts';

/** Container runtimes kill a process ten seconds after asking it to stop. */
const DEADLINE_MS = 9 * SECOND;
/** npm passes Ctrl-C on although the terminal has already sent it, so one press can arrive twice. */
const SAME_PRESS_MS = SECOND;

const LOOK_AT_SHELL_MS = 100;

/** npm and npx run us in a shell and pass SIGTERM only to that. Some shells then end, and would leave us running. */
function whenNpmsShellEnds(stop: () => void): void {
  const isItsLastCommand = /\bmannerly\b[^&]*$/.test(process.env.npm_lifecycle_script ?? '');
  const shell = process.ppid;

  if (isItsLastCommand) setInterval(() => process.ppid !== shell && stop(), LOOK_AT_SHELL_MS).unref();
}

/** Fires on Ctrl-C or SIGTERM. A second press, or the deadline, ends the process at once; leases make that safe. */
export function shutdownSignal(): AbortSignal {
  const stopping = new AbortController();
  let askedAt = 0;

  function onSignal() {
    if (stopping.signal.aborted) {
      if (performance.now() - askedAt > SAME_PRESS_MS) process.exit(130);
      return;
    }

    askedAt = performance.now();
    say('Stopping: finishing the work in flight…');
    setTimeout(() => process.exit(), DEADLINE_MS).unref();
    stopping.abort();
  }

  process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  whenNpmsShellEnds(() => stopping.signal.aborted || onSignal());

  return stopping.signal;
}
