/** A turn that takes this long is bulk work, and more of it will follow. */
const LONG_MS = 15;
/** The time that a client needs between one answer and its next statement. */
const THINKING_MS = 8;
/** The longest that transactions are held back after a long turn. */
const RESPITE_MS = 100;

interface Waiter {
  isBrief: boolean;
  begin: (end: () => void) => void;
}

/**
 * The line for the one session. It is first come, first served, except after a long transaction: then lone statements
 * go first for as long as they keep coming. So a search of five statements waits for one piece of an import, not five.
 */
export function createLine(): (isBrief: boolean) => Promise<() => void> {
  const waiting: Waiter[] = [];
  let isTaken = false;
  let respiteEndsAt = 0;
  let briefEndedAt = -Infinity;
  let timer: NodeJS.Timeout | undefined;

  function callNext(): void {
    clearTimeout(timer);
    if (isTaken || waiting.length === 0) return;

    const now = performance.now();
    const briefAt = now < respiteEndsAt ? waiting.findIndex((waiter) => waiter.isBrief) : 0;
    const holdMs = briefEndedAt + THINKING_MS - now;
    if (briefAt < 0 && holdMs > 0) return void (timer = setTimeout(callNext, holdMs));

    const [{ isBrief, begin }] = waiting.splice(Math.max(briefAt, 0), 1) as [Waiter];
    isTaken = true;

    begin(() => {
      const endedAt = performance.now();
      if (isBrief) briefEndedAt = endedAt;
      else if (endedAt - now >= LONG_MS) respiteEndsAt = endedAt + RESPITE_MS;

      isTaken = false;
      callNext();
    });
  }

  // Waits for the session, and gives the function that hands it on.
  return (isBrief) =>
    new Promise((begin) => {
      waiting.push({ isBrief, begin });
      callNext();
    });
}
