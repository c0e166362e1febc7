import * as z from 'zod';

// A record is defined once, as a zod object in its JSON form. That object is its API schema, and its type, export and
// CSV columns are derived from it. Unknown is null.

export const text = z.string().nullable();
/** A decimal string: whole, or with at least two decimals. */
export const money = z.string().nullable();
/** ISO 8601. */
export const time = z.string();

type FieldOf<Record extends z.ZodObject> = keyof Record['shape'] & string;

/** A record's fields in their order, which are also its CSV columns. */
export function fieldsOf<Record extends z.ZodObject>(record: Record): FieldOf<Record>[] {
  return Object.keys(record.shape);
}

/** A Prisma `select` for a record's fields. Use `record.omit(…)` for those that are no column. */
export function selectOf<Record extends z.ZodObject>(record: Record) {
  const entries = fieldsOf(record).map((field) => [field, true]);

  return Object.fromEntries(entries) as { [Field in FieldOf<Record>]: true };
}

/** A time, a `bigint` id or a Prisma decimal as JSON gives it to users. */
function plainValue(value: unknown): unknown {
  if (typeof value === 'bigint') return Number(value);
  if (typeof value !== 'object' || value === null) return value ?? null;
  if ('toISOString' in value) return (value as Date).toISOString();

  // Prisma drops the zero of 19.90.
  return 'toFixed' in value ? (value as { toFixed(): string }).toFixed().replace(/\.\d$/, '$&0') : value;
}

/** Makes records of stored rows, from Prisma or from SQL. A row must have every field, and its others are left out. */
export function recordMaker<Record extends z.ZodObject>(record: Record) {
  const fields = fieldsOf(record);

  return (row: { [Field in FieldOf<Record>]: unknown }): z.output<Record> => {
    const made: { [field: string]: unknown } = {};
    for (const field of fields) made[field] = plainValue(row[field]);

    return made as z.output<Record>;
  };
}
