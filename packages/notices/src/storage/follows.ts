import type { Queryable } from '@mannerly/db';
import { type Interest, audienceKeys } from '../audience/audience.ts';
import {
  type FollowableLine,
  type FollowableOperator,
  type Named,
  canonicalTopic,
  followableLine,
  followableOperator,
} from '../audience/follows.ts';
import { spellingsOf } from '../audience/line-names.ts';
import { type Operator, operatorOf } from '../audience/operator.ts';
import { readTopic } from '../topics.ts';
import { findOperators, withNetwork } from './operators.ts';

/** Looks up which of these lines and stops each operator's notices have named. */
async function namedInNotices(
  db: Queryable,
  operators: Operator[],
  interests: Interest[],
): Promise<(operator: Operator) => Named> {
  const lines = interests.flatMap(({ line }) => (line ? spellingsOf(line) : []));
  const stops = interests.flatMap(({ stop }) => stop ?? []);
  const rows = await db.prisma.notice.groupBy({
    by: ['sourceId', 'lines', 'stops'],
    where: {
      sourceId: { in: operators.flatMap(({ sources }) => sources.map(({ id }) => id)) },
      OR: [
        { audience: { hasSome: audienceKeys({ affects: lines.map((line) => ({ line })) }) } },
        { stops: { hasSome: stops } },
      ],
    },
  });

  return (operator) => {
    const own = rows.filter(({ sourceId }) => operator.sources.some(({ id }) => id === sourceId));

    return { lines: own.flatMap((row) => row.lines).toSorted(), stops: own.flatMap((row) => row.stops) };
  };
}

/**
 * For each rider's topic among these, its canonical form, or null if it can never fire.
 * Topics of other kinds are not in the answer.
 */
export async function resolveRiderTopics(
  db: Queryable,
  topics: string[],
  { admin = false }: { admin?: boolean } = {},
): Promise<Map<string, string | null>> {
  const followed = topics.flatMap((topic) => readTopic(topic) ?? []);
  if (followed.length === 0) return new Map();

  const found = await findOperators(db, { sourceIds: followed.map(({ sourceId }) => sourceId), admin });
  const operators = await withNetwork(db, found, { stopIds: followed.flatMap(({ stop }) => stop ?? []) });
  const namedBy = await namedInNotices(db, operators, followed);

  return new Map(
    followed.map((each) => {
      const operator = operatorOf(operators, each.sourceId);

      return [each.topic, operator ? canonicalTopic(operator, namedBy(operator), each) : null];
    }),
  );
}

/** The line of that name at each operator that has one. If none is known to, those at which it could turn up. */
export async function findFollowableLines(
  db: Queryable,
  name: string,
  wanted: { operator?: string | undefined; admin?: boolean },
): Promise<FollowableLine[]> {
  const operators = await withNetwork(db, await findOperators(db, { ...wanted, name: wanted.operator }));
  const namedBy = await namedInNotices(db, operators, [{ line: name }]);
  const lines = operators.flatMap((operator) => followableLine(operator, namedBy(operator), name) ?? []);

  return lines.some(({ known }) => known) ? lines.filter(({ known }) => known) : lines;
}

export async function findFollowableOperators(
  db: Queryable,
  { admin, limit }: { admin: boolean; limit: number },
): Promise<FollowableOperator[]> {
  const operators = (await findOperators(db, { admin })).slice(0, limit);

  return (await withNetwork(db, operators)).map(followableOperator);
}
