const RUN = 64_000;
const LONGEST_MATCH = 2000;

/**
 * A long byte string, kept in short runs. V8 maps fresh memory for each string over 128 KB, and that costs more
 * than searching it does.
 */
export class LongText {
  length = 0;
  private readonly runs: string[] = [];
  private last = '';

  append(text: string): void {
    this.length += text.length;
    this.last += text;
    if (this.last.length < RUN) return;

    this.runs.push(this.last);
    this.last = '';
  }

  slice(from: number, to: number): string {
    let text = '';
    let start = 0;

    for (let i = 0; i <= this.runs.length && start < to; i++) {
      const run = this.runs[i] ?? this.last;
      if (start + run.length > from) text += run.slice(Math.max(0, from - start), to - start);
      start += run.length;
    }

    return text;
  }

  /** Where to end each step of a search, so that only the seams between runs are copied. */
  private steps(): number[] {
    let end = 0;

    return [...this.runs.flatMap((run) => [(end += run.length) - LONGEST_MATCH, end]), this.length];
  }

  /** The matches of a global pattern that begin in a range, with their places. */
  *matches(pattern: RegExp, from = 0, to = this.length): Generator<{ at: number; found: RegExpExecArray }> {
    let start = from;

    for (const step of this.steps()) {
      const end = Math.min(to, step);
      if (end <= start) continue;

      for (const found of this.slice(start, end + LONGEST_MATCH).matchAll(pattern))
        if (start + found.index < end) yield { at: start + found.index, found };
      start = end;
    }
  }

  /** Where the first of those begins, or -1. */
  search(pattern: RegExp, from?: number, to?: number): number {
    for (const { at } of this.matches(pattern, from, to)) return at;

    return -1;
  }
}
