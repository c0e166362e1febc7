// Missing a bus is worse than waiting for one, so the time that we serve lies before the likeliest.

/** Each margin is so many seconds, and so many more for the square root of the seconds ahead, as errors grow. */
const LEAN = { seconds: 5, byRoot: 2 };
const BEFORE = { seconds: 5, byRoot: 3.2 };
const AFTER = { seconds: 5, byRoot: 3.8 };

/** What riders are told of a time that is likeliest to be `likelyAt`. `spread` widens the range. */
export function leanEarly(likelyAt: number, now: number, spread: number) {
  const ahead = Math.max(0, likelyAt - now);
  const margin = ({ seconds, byRoot }: typeof LEAN) => seconds + byRoot * Math.sqrt(ahead);
  const expectedAt = Math.round(likelyAt - Math.min(ahead, margin(LEAN)));

  return {
    expectedAt,
    earliest: Math.min(expectedAt, Math.round(likelyAt - Math.min(ahead, spread * margin(BEFORE)))),
    latest: Math.round(likelyAt + spread * margin(AFTER)),
  };
}
