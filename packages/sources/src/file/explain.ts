import { counted } from '@mannerly/text';
import { distance } from 'fastest-levenshtein';
import * as z from 'zod';

export interface Fault {
  path: PropertyKey[];
  message: string;
}

interface Shape {
  properties?: Record<string, Shape>;
  items?: Shape;
}

const EXPECTED: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, each entry starting with "- "',
  object: 'a group of keys',
  record: 'a group of keys',
};

const UNITS: Record<string, string> = { string: 'character', array: 'item' };
const FORMATS: Record<string, string> = {
  url: 'a web address',
  email: 'an e-mail address',
  datetime: 'a time, such as 2027-01-31T12:00:00Z',
  date: 'a date, such as 2027-01-31',
};

function bound(side: string, limit: number | bigint, origin: string): string {
  const unit = UNITS[origin];

  return unit ? `must have ${side} ${counted(Number(limit), unit)}` : `must be ${side} ${limit}`;
}

/** Words for the faults that a schema gives no message of its own. Each follows the name of what is wrong. */
export function plainWords(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined
        ? 'is missing; add it'
        : `must be ${EXPECTED[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be one of: ${issue.values.join(', ')}`;
    case 'too_small':
      return issue.origin in UNITS && issue.minimum === 1
        ? 'must not be empty'
        : bound(issue.inclusive ? 'at least' : 'more than', issue.minimum, issue.origin);
    case 'too_big':
      return bound(issue.inclusive ? 'at most' : 'less than', issue.maximum, issue.origin);
    case 'invalid_format':
      return issue.format === 'includes'
        ? `must hold ${String(issue.includes)}`
        : `must be ${FORMATS[issue.format] ?? 'written in another form'}`;
    case 'invalid_key':
      return `is not a name that can be used here: it ${issue.issues[0]?.message}`;
    case 'unrecognized_keys':
      return `does not take ${issue.keys.join(', ')}`;
    default:
      return 'is not a value that can be used here';
  }
}

function keysAt(root: Shape, path: PropertyKey[]): string[] {
  const shape = path.reduce<Shape | undefined>(
    (outer, step) => (typeof step === 'number' ? outer?.items : outer?.properties?.[String(step)]),
    root,
  );

  return Object.keys(shape?.properties ?? {});
}

function unknownKey(key: string, known: string[]): string {
  const near = known.find((candidate) => distance(candidate.toLowerCase(), key.toLowerCase()) <= 2);
  if (near) return `is not a known key; did you mean "${near}"?`;

  return `is not a known key; remove it${known.length > 0 ? `, or use one of: ${known.join(', ')}` : ''}`;
}

/** Parses a value, or says in plain words what is wrong with it and where. */
export function check<T>(schema: z.ZodType<T>, value: unknown): { data: T } | { faults: Fault[] } {
  const result = schema.safeParse(value, { error: plainWords });
  if (result.success) return { data: result.data };

  const root = z.toJSONSchema(schema, { unrepresentable: 'any' }) as Shape;
  const faults = result.error.issues.flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys') return [{ path: issue.path, message: issue.message }];

    const known = keysAt(root, issue.path);
    return issue.keys.map((key) => ({ path: [...issue.path, key], message: unknownKey(key, known) }));
  });

  return { faults };
}

export function describeFault({ path, message }: Fault, whole = 'the file'): string {
  return `${z.core.toDotPath(path) || whole} ${message}`;
}
