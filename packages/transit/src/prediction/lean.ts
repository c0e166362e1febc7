// Missing a bus is worse than waiting for one, so the time that we serve lies before the likeliest.

/** Each margin has a fixed part, one that grows with the root of the seconds ahead, and a share of those seconds. */
const LEAN = { seconds: -5, byRoot: 2, share: 0.04 };
const BEFORE = { seconds: 5, byRoot: 3, share: 0.04 };
const AFTER = { seconds: 0, byRoot: 3.2, share: 0.04 };
/** A vehicle seldom cuts short its wait at the terminus, so this share of it needs no lean. */
const SURE_WAIT = 0.7;

/** The seconds that lie before a likeliest time, or after it. `spread` widens a range. */
function margin({ seconds, byRoot, share }: typeof LEAN, ahead: number, spread = 1): number {
  // Whole, since V8 allocates each fraction apart and a feed has 100,000 calls to come.
  return Math.max(0, (spread * (seconds + byRoot * Math.sqrt(ahead) + share * ahead) + 0.5) | 0);
}

/** What riders are told of a time that is likeliest to be `likelyAt`. `wait` is the seconds until its trip starts. */
export function leanEarly(likelyAt: number, now: number, wait = 0): number {
  const ahead = Math.max(0, (likelyAt - now - SURE_WAIT * wait) | 0);

  return likelyAt - Math.min(ahead, margin(LEAN, ahead));
}

/** The range that should hold it four times in five. `spread` widens it. */
export function rangeAround(likelyAt: number, now: number, spread: number) {
  const ahead = Math.max(0, (likelyAt - now) | 0);
  const before = Math.max(margin(BEFORE, ahead, spread), margin(LEAN, ahead));

  return { earliest: likelyAt - Math.min(ahead, before), latest: likelyAt + margin(AFTER, ahead, spread) };
}
