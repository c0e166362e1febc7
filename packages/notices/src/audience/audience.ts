// The one answer to "whom does this concern?". A notice is stored with keys for what it affects, a rider's interest has
// keys too, and the notice concerns the rider if the two share a key. Pushes, API filters and pages all ask in this way.
import { groupBy } from '@mannerly/platform/group-by';
import type { Mode, Selector } from '../notice.ts';
import { linesNamed, spellingsOf } from './line-names.ts';
import { type Operator, type Stop, modesOfLine } from './operator.ts';

/** A mode; or a line, one direction of it, a stop, or a line at a stop. */
export type Interest = Omit<Selector, 'trip'>;

/** A notice, or anything else that affects parts of a network. */
export interface Affected {
  affects: Selector[];
  /** The modes that it says it is about, which may be all that tells the mode of a line with no schedule. */
  modes?: Mode[];
}

export const DIRECTIONS = [0, 1];

const WHOLE_NETWORK = 'network';

const lineKey = (name: string) => `line:${name.toLowerCase()}`;
const modeKey = (mode: Mode) => `mode:${mode}`;
const stopKey = (id: string) => `stop:${id}`;
/** A line, in one direction only. */
const oneWay = (key: string, direction: number) => `${key}|direction:${direction}`;
/** A line or a mode, at one stop only. */
const atStop = (key: string, stopId: string) => `${key}|${stopKey(stopId)}`;
/** Some of it is affected, which concerns those who follow all of it. */
const partOf = (key: string) => `part|${key}`;

/** The keys under which a line is affected when it goes one way, or either. */
function going(keys: string[], direction: number | undefined): string[] {
  const directions = direction === undefined ? DIRECTIONS : [direction];

  return keys.flatMap((key) => [key, ...directions.map((each) => oneWay(key, each))]);
}

function selectorKeys({ line, stop, mode, direction }: Selector): string[] {
  const whole = line === undefined ? mode && modeKey(mode) : lineKey(line);
  if (!whole) return [stop === undefined ? WHOLE_NETWORK : stopKey(stop)];

  const service = direction === undefined ? whole : oneWay(whole, direction);
  if (stop === undefined) return service === whole ? [whole] : [service, partOf(whole)];

  return [atStop(service, stop), partOf(service), partOf(whole), partOf(stopKey(stop))];
}

export function audienceKeys({ affects, modes = [] }: Affected): string[] {
  return [...new Set([...affects.flatMap(selectorKeys), ...modes.map((mode) => partOf(modeKey(mode)))])];
}

/** Gives the keys of an interest in this operator, which must be loaded with the lines and stops in question. */
export function interestKeys(operator: Operator): (interest: Interest) => string[] {
  const { lines, stops, schedules } = operator;
  const names = new Set(lines.map(({ name }) => name.toLowerCase()));
  const stopsById = groupBy(stops, ({ id }) => id);
  const platformsOf = groupBy(stops, ({ parentId }) => parentId);

  const stopsOf = (isWanted: (line: Stop['lines'][number]) => boolean) =>
    stops.filter((stop) => stop.lines.some(isWanted)).map(({ id }) => id);

  /** Every spelling of a line's name that is not another line's. */
  function keysOfName(name: string): string[] {
    return spellingsOf(name)
      .filter((spelling, index) => index === 0 || !names.has(spelling))
      .map(lineKey);
  }

  function keysOfMode(mode: Mode): string[] {
    const running = lines.filter((line) => line.mode === mode);
    const services = [modeKey(mode), ...running.flatMap(({ name }) => keysOfName(name))];

    return [
      ...(schedules.length === 0 || running.length > 0 ? [WHOLE_NETWORK] : []),
      ...services,
      ...services.map(partOf),
      ...stopsOf((line) => line.mode === mode).map(stopKey),
    ];
  }

  function describeLine(typed: string, direction: number | undefined) {
    const scheduled = linesNamed(lines, typed);
    const modes = modesOfLine(operator, typed);
    const own = keysOfName(scheduled[0]?.name ?? typed);
    const goesThatWay = (way = direction) => direction === undefined || way === direction;

    return {
      own: direction === undefined ? own : own.map((key) => oneWay(key, direction)),
      services: [...going(own, direction), ...modes.map(modeKey)],
      mayRun: schedules.length === 0 || scheduled.length + modes.length > 0,
      stopIds: stopsOf(
        (line) => scheduled.some(({ name }) => name === line.name) && goesThatWay(line.direction),
      ),
    };
  }

  function describeStop(id: string) {
    const versions = stopsById.get(id) ?? [];
    const calling = versions.flatMap((stop) => stop.lines);
    const own = [id, ...(platformsOf.get(id) ?? []).map((platform) => platform.id)];

    return {
      own,
      withStation: [...own, ...versions.flatMap(({ parentId }) => parentId ?? [])],
      services: calling.flatMap(({ name, mode, direction }) => [
        ...going(keysOfName(name), direction),
        ...(mode ? [modeKey(mode)] : []),
      ]),
      mayExist: schedules.length === 0 || versions.length > 0,
    };
  }

  return (interest) => {
    if (interest.mode) return keysOfMode(interest.mode);

    const line = interest.line === undefined ? null : describeLine(interest.line, interest.direction);
    const stop = interest.stop === undefined ? null : describeStop(interest.stop);

    const services = [...new Set((line ?? stop)?.services)];
    const places = [...new Set(stop?.withStation ?? line?.stopIds)];
    const wholes = line && stop ? [] : (line?.own ?? stop?.own.map(stopKey) ?? []);

    return [
      ...(line?.mayRun !== false && stop?.mayExist !== false ? [WHOLE_NETWORK] : []),
      ...services,
      ...places.flatMap((place) => [stopKey(place), ...services.map((service) => atStop(service, place))]),
      ...wholes.map(partOf),
    ];
  };
}
