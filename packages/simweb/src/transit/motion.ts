import { crc32 } from 'node:zlib';

export type Random = () => number;

/** The same seed gives the same numbers, from 0 up to 1. */
export function seeded(seed: string): Random {
  let state = crc32(seed);

  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);

    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** A line on the ground, and where its stops are. */
export interface Road {
  /** Latitude and longitude in turn. */
  points: number[];
  /** Metres from the start to each point, and to each stop. */
  reached: ArrayLike<number>;
  stops: number[];
}

/** What a bus really did at a stop, in Unix seconds. */
export interface TrueCall {
  arrivedAt: number;
  departedAt: number;
}

export const METRES_PER_DEGREE = 111_195;

/** Drives a road at 5 to 11 m/s between stops, and dwells 0 to 30 s at each. */
export function drive({ stops }: Road, leavesAt: number, random: Random): TrueCall[] {
  const calls = [{ arrivedAt: leavesAt, departedAt: leavesAt }];

  for (let stop = 1; stop < stops.length; stop++) {
    const arrivedAt = calls.at(-1)!.departedAt + (stops[stop]! - stops[stop - 1]!) / (5 + 6 * random());
    calls.push({ arrivedAt, departedAt: arrivedAt + 30 * random() });
  }

  return calls;
}

/** The stop that a bus is at or heading for at a time, and how far along the road it is. */
export function progressAt({ stops }: Road, calls: TrueCall[], time: number) {
  const ahead = calls.findIndex((call) => time <= call.departedAt);
  const stop = ahead < 0 ? calls.length - 1 : ahead;
  const { arrivedAt } = calls[stop]!;
  if (stop === 0 || time >= arrivedAt) return { stop, along: stops[stop]!, standing: true };

  const remaining = (arrivedAt - time) / (arrivedAt - calls[stop - 1]!.departedAt);

  return { stop, along: stops[stop]! - remaining * (stops[stop]! - stops[stop - 1]!), standing: false };
}

/** The spot that lies `along` metres down the road, as GPS gives it: off by `noise` metres, as a standard deviation each way. */
export function fixAt({ points, reached }: Road, along: number, noise: number, random: Random) {
  let at = 0;
  while (at < reached.length - 2 && reached[at + 1]! < along) at++;

  const share = (along - reached[at]!) / (reached[at + 1]! - reached[at]! || 1);
  const [lat = 0, lon = 0, nextLat = 0, nextLon = 0] = points.slice(2 * at, 2 * at + 4);
  const squeeze = Math.cos((lat * Math.PI) / 180);
  const error = (noise * Math.sqrt(-2 * Math.log(1 - random()))) / METRES_PER_DEGREE;
  const angle = 2 * Math.PI * random();

  return {
    latitude: lat + share * (nextLat - lat) + error * Math.sin(angle),
    longitude: lon + share * (nextLon - lon) + (error * Math.cos(angle)) / squeeze,
    bearing: ((Math.atan2((nextLon - lon) * squeeze, nextLat - lat) * 180) / Math.PI + 360) % 360,
  };
}
