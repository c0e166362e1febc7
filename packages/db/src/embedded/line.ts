/** The `application_name` of the connections on which visitors are answered. */
export const FOR_VISITORS = 'mannerly visitors';

/** The time that a client needs between one answer and its next statement. */
const THINKING_MS = 8;
/** Visitors go first for at most this share of the time, and can save up so much of it. */
const VISITORS_SHARE = 0.5;
const MOST_SAVED_MS = 100;

interface Waiter {
  isVisitor: boolean;
  begin: (end: () => void) => void;
}

/**
 * The line for the one session. Visitors' lone statements go first, and the session waits a moment for the next of them, so
 * a search of eight statements waits for one of the bots' transactions, not eight. Beyond the visitors' share it is
 * first come, first served.
 */
export function createLine(): (isVisitor: boolean) => Promise<() => void> {
  const waiting: Waiter[] = [];
  let isTaken = false;
  let last = { isVisitor: false, endedAt: -Infinity };
  /** When the visitors' share will have covered the time that they have had. */
  let paidAt = -Infinity;
  let timer: NodeJS.Timeout | undefined;

  function callNext(): void {
    clearTimeout(timer);
    if (isTaken || waiting.length === 0) return;

    const now = performance.now();
    const visitorsGoFirst = (paidAt - now) * VISITORS_SHARE < MOST_SAVED_MS;
    const nextAt = visitorsGoFirst ? waiting.findIndex((waiter) => waiter.isVisitor) : 0;
    const holdMs = last.isVisitor ? last.endedAt + THINKING_MS - now : 0;
    if (nextAt < 0 && holdMs > 0) return void (timer = setTimeout(callNext, holdMs));

    const [{ isVisitor, begin }] = waiting.splice(Math.max(nextAt, 0), 1) as [Waiter];
    const keptSince = holdMs > 0 ? last.endedAt : now;
    isTaken = true;

    begin(() => {
      last = { isVisitor, endedAt: performance.now() };
      if (isVisitor && visitorsGoFirst)
        paidAt = Math.max(paidAt, keptSince) + (last.endedAt - keptSince) / VISITORS_SHARE;

      isTaken = false;
      callNext();
    });
  }

  // Waits for the session, and gives the function that hands it on.
  return (isVisitor) =>
    new Promise((begin) => {
      waiting.push({ isVisitor, begin });
      callNext();
    });
}
