/** A way to misbehave. The fields combine: `{ delayMs: 300, status: 503 }` is a slow failure. */
export interface Fault {
  status?: number;
  /** Such as `retry-after`. */
  headers?: Record<string, string>;
  /** Answers with this `Location`, and with 301 unless `status` is given. */
  redirect?: string;
  /** Real time before the answer starts. */
  delayMs?: number;
  /** Holds the first requests until this many have come, so that they overlap however busy the machine is. */
  together?: number;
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
  let planned: { match: PathMatch; fault: Fault; hits: number }[] = [];

  return {
    plan(this: void, match: PathMatch, fault: Fault): void {
      planned.unshift({ match, fault, hits: 0 });
    },

    heal(this: void): void {
      planned = [];
    },

    /** The fault planned last wins. */
    take(path: string): Fault & { awaitsOthers: () => boolean } {
      const hit = planned.find(
        ({ match, fault, hits }) => hits < (fault.times ?? Infinity) && pathMatches(match, path),
      );
      if (hit) hit.hits += 1;

      return { ...hit?.fault, awaitsOthers: () => hit !== undefined && hit.hits < (hit.fault.together ?? 0) };
    },
  };
}
