// Missing a bus is worse than waiting for one, so the time that we serve lies before the likeliest.

/** Each margin has a fixed part, one that grows with the root of the seconds ahead, and a share of those seconds. */
const LEAN = { seconds: -5, byRoot: 2, share: 0.04 };
const BEFORE = { seconds: 5, byRoot: 3, share: 0.04 };
const AFTER = { seconds: 0, byRoot: 3.2, share: 0.04 };

/** What riders are told of a time that is likeliest to be `likelyAt`. `spread` widens the range. */
export function leanEarly(likelyAt: number, now: number, spread: number) {
  const ahead = Math.max(0, likelyAt - now);
  const margin = ({ seconds, byRoot, share }: typeof LEAN) =>
    Math.max(0, seconds + byRoot * Math.sqrt(ahead) + share * ahead);
  const expectedAt = Math.round(likelyAt - Math.min(ahead, margin(LEAN)));

  return {
    expectedAt,
    earliest: Math.min(expectedAt, Math.round(likelyAt - Math.min(ahead, spread * margin(BEFORE)))),
    latest: Math.round(likelyAt + spread * margin(AFTER)),
  };
}
