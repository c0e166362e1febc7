import { bareName, linesNamed } from '../audience/line-names.ts';
import { type WordingRules, modeByRules } from '../rules.ts';

const LONGEST_RANGE = 30;

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** What an operator's schedules and a source's settings say about the names of its lines. */
export function knownLines(rules: WordingRules) {
  const lines = (rules.knownLines ?? []).map((name) => ({ name }));
  const scheduled = (name: string) => linesNamed(lines, name)[0]?.name;
  const words = lines.map(({ name }) => bareName(name)).filter((name) => /^\p{L}[^\d]+$/u.test(name));
  const cases = words.flatMap((name) => [name, name.toLowerCase(), name.toUpperCase()]);

  /** Undefined if nothing says which lines the operator has. */
  function has(name: string): boolean | undefined {
    if (lines.length === 0 && !rules.lines && !rules.modes) return undefined;

    return lines.length > 0 ? !!scheduled(name) : !!rules.lines || !!modeByRules(rules, name);
  }

  return {
    has,
    /** A pattern for the names that are words, such as Red, or null if there are none. */
    wordPattern:
      cases.length > 0
        ? cases
            .toSorted((a, b) => b.length - a.length)
            .map(escaped)
            .join('|')
        : null,

    /** The name as the schedule spells it. */
    spelt: (name: string) => scheduled(name) ?? name,

    /** The lines from `first` to `last`, as in "102-105" or "N01-N03". Null if the two make no range. */
    range(first: string, last: string): string[] | null {
      if (scheduled(`${first}-${last}`)) return [`${first}-${last}`];

      const [, prefix = '', from = ''] = /^(\D*)(\d+)$/.exec(first) ?? [];
      const count = Number(last.replace(prefix, '')) - Number(from) + 1;
      if (!from || !(count > 1 && count <= LONGEST_RANGE)) return null;

      return Array.from(
        { length: count },
        (_, step) => prefix + String(Number(from) + step).padStart(from.length, '0'),
      ).filter((name, step) => step === 0 || step === count - 1 || has(name) !== false);
    },
  };
}
