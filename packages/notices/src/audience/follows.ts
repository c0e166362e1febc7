import { lineFinder } from '../meaning/lines.ts';
import { MODES } from '../modes.ts';
import type { Mode } from '../notice.ts';
import {
  type RiderTopic,
  directionTopic,
  lineTopic,
  modeTopic,
  operatorTopic,
  stopTopic,
} from '../topics.ts';
import { bareName, linesNamed } from './line-names.ts';
import { type Operator, modesOfLine } from './operator.ts';

/** The lines and stops that an operator's stored notices name. */
export interface Named {
  lines: string[];
  stops: string[];
}

export interface FollowableLine {
  operator: string;
  source: string;
  name: string;
  /** Null unless a schedule has the line. */
  routeId: string | null;
  topic: string;
  /** A schedule or a notice names it. Otherwise a notice only could. */
  known: boolean;
}

export interface FollowableOperator {
  operator: string;
  topic: string;
  modes: { mode: Mode; topic: string }[];
}

/** Its modes are those that its schedules have, or that a source's `modes` setting names. */
export function followableOperator({ name, sources, lines }: Operator): FollowableOperator {
  const oldest = sources[0]!.id;
  const runs = (mode: Mode) =>
    lines.some((line) => line.mode === mode) || sources.some(({ rules }) => rules.modes?.[mode]);

  return {
    operator: name,
    topic: operatorTopic(oldest),
    modes: MODES.filter(runs).map((mode) => ({ mode, topic: modeTopic(oldest, mode) })),
  };
}

/** Until its schedule arrives, a GTFS feed's alerts may name anything. */
function mayNameAnything({ sources, schedules }: Operator): boolean {
  return sources.some(
    ({ id, kind }) => kind === 'transit' && !schedules.some(({ sourceId }) => sourceId === id),
  );
}

/** How a future notice would name a line that nothing has named yet. */
function possibleName(operator: Operator, typed: string): string | undefined {
  const bare = bareName(typed);
  const isScheduled = (mode: string) => operator.lines.some((line) => line.mode === mode);
  // A schedule may leave out a whole mode, as Warsaw's leaves out the metro, but it has every line of the others.
  const mayBeMissing =
    operator.schedules.length === 0 || modesOfLine(operator, bare).some((mode) => !isScheduled(mode));
  const readers = operator.sources.filter(({ kind }) => kind === 'notices' && mayBeMissing);
  const ways = [bare.toUpperCase(), bare, bare.charAt(0).toUpperCase() + bare.slice(1).toLowerCase()];

  return (
    ways.find((name) => readers.some(({ rules }) => lineFinder(rules).isName(name))) ??
    (bare && mayNameAnything(operator) ? bare : undefined)
  );
}

/** The operator's line of that name, under one topic whichever source is asked. Null if nothing could ever concern it. */
export function followableLine(operator: Operator, named: Named, typed: string): FollowableLine | null {
  const [scheduled] = linesNamed(operator.lines, typed);
  const announced = named.lines.map((name) => ({ name }));
  const known = (scheduled ?? linesNamed(announced, typed)[0])?.name;
  const name = known ?? possibleName(operator, typed);
  if (name === undefined) return null;

  const source = scheduled?.sourceId ?? operator.sources[0]!.id;

  return {
    operator: operator.name,
    source,
    name,
    routeId: scheduled?.routeId ?? null,
    topic: lineTopic(source, name),
    known: known !== undefined,
  };
}

/** The operator's own site may speak of any mode, whatever its schedule has. */
function mayRunMode(operator: Operator, mode: Mode): boolean {
  return (
    operator.lines.some((line) => line.mode === mode) ||
    operator.sources.some(({ kind }) => kind === 'notices') ||
    mayNameAnything(operator)
  );
}

/** Only a schedule gives a line directions. */
function followableDirection({ lines }: Operator, typed: string, direction: number): string | null {
  const [line] = linesNamed(lines, typed);

  return line ? directionTopic(line.sourceId, line.name, direction) : null;
}

/** The one form of a topic, or null if it can never fire. */
export function canonicalTopic(operator: Operator, named: Named, followed: RiderTopic): string | null {
  const { line, stop, mode, direction, sourceId } = followed;
  const oldest = operator.sources[0]!.id;
  if (mode) return mayRunMode(operator, mode) ? modeTopic(oldest, mode) : null;
  if (direction !== undefined) return followableDirection(operator, line!, direction);
  if (line !== undefined) return followableLine(operator, named, line)?.topic ?? null;
  if (stop === undefined) return operatorTopic(oldest);

  const scheduled = operator.stops.filter(({ id }) => id === stop).map((each) => each.sourceId);
  if (scheduled.length > 0) return stopTopic(scheduled.includes(sourceId) ? sourceId : scheduled[0]!, stop);

  return stop && (named.stops.includes(stop) || mayNameAnything(operator)) ? stopTopic(oldest, stop) : null;
}
