// The one answer to "whom does this concern?". A notice is stored with keys for what it affects, a rider's interest has
// keys too, and the notice concerns the rider if the two share a key. Pushes, API filters and pages all ask in this way.
import { groupBy } from '@mannerly/platform/group-by';
import type { Mode, Selector } from '../notice.ts';
import { linesNamed, spellingsOf } from './line-names.ts';
import { type Operator, modesOfLine } from './operator.ts';

/** A line, a stop, or a line at a stop. */
export type Interest = Pick<Selector, 'line' | 'stop'>;

const WHOLE_NETWORK = 'network';

const lineKey = (name: string) => `line:${name.toLowerCase()}`;
const modeKey = (mode: Mode) => `mode:${mode}`;
const stopKey = (id: string) => `stop:${id}`;
/** A line or a mode, at one stop only. */
const atStop = (key: string, stopId: string) => `${key}|${stopKey(stopId)}`;
/** Some of it is affected, which concerns those who follow all of it. */
const partOf = (key: string) => `part|${key}`;

function selectorKeys({ line, stop, mode }: Selector): string[] {
  const service = line === undefined ? mode && modeKey(mode) : lineKey(line);
  if (stop === undefined) return [service ?? WHOLE_NETWORK];

  return service ? [atStop(service, stop), partOf(service), partOf(stopKey(stop))] : [stopKey(stop)];
}

/** The keys of a notice, or of anything else that affects parts of a network. */
export function audienceKeys(affects: Selector[]): string[] {
  return [...new Set(affects.flatMap(selectorKeys))];
}

/** The keys that concern every line of a mode. */
export function modeKeys(operator: Operator, mode: Mode): string[] {
  const mayRun = operator.schedules.length === 0 || operator.lines.some((line) => line.mode === mode);

  return [modeKey(mode), ...(mayRun ? [WHOLE_NETWORK] : [])];
}

/** Gives the keys of an interest in this operator, which must be loaded with the lines and stops in question. */
export function interestKeys(operator: Operator): (interest: Interest) => string[] {
  const { lines, stops, schedules } = operator;
  const names = new Set(lines.map(({ name }) => name.toLowerCase()));
  const stopsById = groupBy(stops, ({ id }) => id);
  const platformsOf = groupBy(stops, ({ parentId }) => parentId);

  /** Every spelling of a line's name that is not another line's. */
  function keysOfName(name: string): string[] {
    return spellingsOf(name)
      .filter((spelling, index) => index === 0 || !names.has(spelling))
      .map(lineKey);
  }

  function describeLine(typed: string) {
    const scheduled = linesNamed(lines, typed);
    const modes = modesOfLine(operator, typed);

    return {
      own: keysOfName(scheduled[0]?.name ?? typed),
      modes: modes.map(modeKey),
      mayRun: schedules.length === 0 || scheduled.length + modes.length > 0,
      stopIds: stops
        .filter((stop) => stop.lines.some((line) => scheduled.includes(line)))
        .map(({ id }) => id),
    };
  }

  function describeStop(id: string) {
    const versions = stopsById.get(id) ?? [];
    const calling = versions.flatMap((stop) => stop.lines);
    const own = [id, ...(platformsOf.get(id) ?? []).map((platform) => platform.id)];

    return {
      own,
      withStation: [...own, ...versions.flatMap(({ parentId }) => parentId ?? [])],
      services: calling.flatMap(({ name, mode }) => [...keysOfName(name), ...(mode ? [modeKey(mode)] : [])]),
      mayExist: schedules.length === 0 || versions.length > 0,
    };
  }

  return (interest) => {
    const line = interest.line === undefined ? null : describeLine(interest.line);
    const stop = interest.stop === undefined ? null : describeStop(interest.stop);

    const services = [...new Set(line ? [...line.own, ...line.modes] : stop?.services)];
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
