import type { Mode } from '../notice.ts';
import { type WordingRules, modeByRules } from '../rules.ts';
import { linesNamed } from './line-names.ts';

export interface Line {
  sourceId: string;
  routeId: string;
  name: string;
  mode: Mode | null;
}

export interface Stop {
  sourceId: string;
  id: string;
  parentId: string | null;
  /** A station has those of all its platforms. A line has a `direction` if it calls only when going that way. */
  lines: (Line & { direction?: number | undefined })[];
}

/** All the sources that share an operator's name, and as much of their schedules as was loaded. */
export interface Operator {
  name: string;
  /** The oldest first. */
  sources: { id: string; kind: string; rules: WordingRules }[];
  /** The newest first. */
  schedules: { id: number; sourceId: string }[];
  timeZone: string | null;
  lines: Line[];
  stops: Stop[];
}

export function operatorOf(operators: Operator[], sourceId: string): Operator | undefined {
  return operators.find(({ sources }) => sources.some(({ id }) => id === sourceId));
}

/** By the schedule, or else by a source's `modes` setting. */
export function modesOfLine({ lines, sources }: Operator, name: string): Mode[] {
  const scheduled = linesNamed(lines, name).flatMap(({ mode }) => mode ?? []);
  if (scheduled.length > 0) return scheduled;

  return sources.flatMap(
    ({ rules }) => modeByRules(rules, name) ?? modeByRules(rules, name.toUpperCase()) ?? [],
  );
}
