/** A way to misbehave. The fields combine: `{ delayMs: 300, status: 503 }` is a slow failure. */
export interface Fault {
  status?: number;
  /** Such as `retry-after`. */
  headers?: Record<string, string>;
  /** Answers with this `Location`, and with 301 unless `status` is given. */
  redirect?: string;
  /** Real time before the answer starts. */
  delayMs?: number;
  /** Never answers. */
  hang?: boolean;
  /** Sends the body one byte at a time, this far apart. */
  dripMs?: number;
  /** Breaks the connection instead of answering, or half-way through the body. */
  reset?: 'at-once' | 'mid-body';
  /** How many requests it hits before it heals. All of them unless given. */
  times?: number;
}

/** A whole path with its query, or a pattern that is tried on one. */
export type PathMatch = string | RegExp;

function pathMatches(match: PathMatch, path: string): boolean {
  return typeof match === 'string' ? match === path : match.test(path);
}

export function createFaults() {
  let planned: { match: PathMatch; fault: Fault; left: number }[] = [];

  return {
    plan(this: void, match: PathMatch, fault: Fault): void {
      planned.unshift({ match, fault, left: fault.times ?? Infinity });
    },

    heal(this: void): void {
      planned = [];
    },

    /** The fault planned last wins. */
    take(path: string): Fault {
      const hit = planned.find(({ match, left }) => left > 0 && pathMatches(match, path));
      if (hit) hit.left -= 1;

      return hit?.fault ?? {};
    },
  };
}
