import { watchedTopicsUnder } from '@mannerly/alerts';
import type { Prisma, Queryable } from '@mannerly/db';
import { groupBy } from '@mannerly/platform';
import { type Affected, type Interest, audienceKeys, interestKeys } from '../audience/audience.ts';
import type { Operator } from '../audience/operator.ts';
import type { Selector } from '../notice.ts';
import { PART_KINDS, type RiderTopic, lineTopic, operatorTopic, readTopic, stopTopic } from '../topics.ts';
import { findOperators, withNetwork } from './operators.ts';

/** A notice or a measured disruption. */
export interface Affecting extends Affected {
  /** The sources that report it. */
  sourceIds: string[];
}

const KINDS = PART_KINDS.map((kind) => `${kind}:`);

const idsOf = (operator: Operator) => operator.sources.map(({ id }) => id);

/** The parts of these sources' networks that someone follows, by name or through a source that has been removed. */
export async function followedTopics(db: Queryable, ids: string[]): Promise<RiderTopic[]> {
  const inherited = await db.prisma.topicLink.findMany({
    where: { OR: KINDS.map((kind) => ({ alsoGets: { startsWith: kind } })) },
    select: { alsoGets: true },
  });
  const topics = new Set([
    ...inherited.map(({ alsoGets }) => alsoGets),
    ...(await watchedTopicsUnder(db, ...KINDS)),
  ]);

  return [...topics]
    .flatMap((topic) => readTopic(topic) ?? [])
    .filter(({ sourceId }) => ids.includes(sourceId));
}

function namedTopics(sourceId: string, affects: Selector[]): string[] {
  return [
    operatorTopic(sourceId),
    ...affects.flatMap(({ line }) => (line === undefined ? [] : lineTopic(sourceId, line))),
    ...affects.flatMap(({ stop }) => (stop === undefined ? [] : stopTopic(sourceId, stop))),
  ];
}

/**
 * The topics of each event: what it names, and every followed topic that it concerns. A rider should not have to know
 * which of an operator's sources speaks, so a follow of any of them counts, however it spells the line.
 */
export async function topicsFor(db: Queryable, events: Affecting[]): Promise<string[][]> {
  const found = await findOperators(db, {
    sourceIds: [...new Set(events.flatMap((event) => event.sourceIds))],
    admin: true,
  });
  const followed = await followedTopics(db, found.flatMap(idsOf));
  const stopIds = [...followed, ...events.flatMap((event) => event.affects)].flatMap(
    ({ stop }) => stop ?? [],
  );
  const operators =
    followed.length > 0 ? await withNetwork(db, found, { stopIds: [...new Set(stopIds)] }) : found;

  const audiences = operators.map((operator) => {
    const [sourceIds, keysOf] = [idsOf(operator), interestKeys(operator)];
    const heard = followed
      .filter(({ sourceId }) => sourceIds.includes(sourceId))
      .flatMap((interest) => keysOf(interest).map((key) => ({ key, topic: interest.topic })));

    return { sourceIds, byKey: groupBy(heard, ({ key }) => key) };
  });

  return events.map(({ sourceIds: reporters, affects, modes }) => {
    const topics = audiences
      .filter(({ sourceIds }) => sourceIds.some((id) => reporters.includes(id)))
      .flatMap(({ sourceIds, byKey }) => [
        ...sourceIds.flatMap((id) => namedTopics(id, affects)),
        ...audienceKeys({ affects, modes }).flatMap((key) => byKey.get(key)?.map(({ topic }) => topic) ?? []),
      ]);

    return [...new Set(topics)];
  });
}

export interface AudienceFilter extends Interest {
  source?: string | undefined;
  operator?: string | undefined;
  admin?: boolean | undefined;
}

/** The condition under which a stored notice concerns an interest. Operators with the same keys share a part of it. */
export function hearing(operators: Operator[], interest: Interest): Prisma.NoticeWhereInput {
  const keyed = operators.map((operator) => ({ operator, keys: interestKeys(operator)(interest) }));

  return {
    OR: [...groupBy(keyed, ({ keys }) => keys.join('\n')).values()].map((alike) => ({
      audience: { hasSome: alike[0]!.keys },
      entries: { some: { sourceId: { in: alike.flatMap(({ operator }) => idsOf(operator)) } } },
    })),
  };
}

/** A line or a mode has many stops, and only those that some notice names can matter. */
async function stopsInNotices(db: Queryable): Promise<string[]> {
  const rows = await db.prisma.notice.groupBy({ by: 'stops', where: { stops: { isEmpty: false } } });

  return [...new Set(rows.flatMap(({ stops }) => stops))];
}

/** The conditions under which a stored notice concerns a line, a stop or a mode. */
export async function concerning(db: Queryable, filter: AudienceFilter): Promise<Prisma.NoticeWhereInput[]> {
  const { line, stop, mode, direction, source, operator: name, admin } = filter;
  if (!line && !stop && !mode) return [];

  const found = await findOperators(db, { sourceIds: source ? [source] : undefined, name, admin });
  const operators = await withNetwork(
    db,
    found,
    stop ? { stopIds: [stop] } : { only: { line, mode }, stopIds: await stopsInNotices(db) },
  );
  const interest = { line: line || undefined, stop: stop || undefined, direction };

  return [
    ...(line || stop ? [hearing(operators, interest)] : []),
    ...(mode ? [hearing(operators, { mode })] : []),
  ];
}
