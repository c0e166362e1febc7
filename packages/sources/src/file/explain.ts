import { distance } from 'fastest-levenshtein';
import { z } from 'zod';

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

/** Words for the faults that a schema gives no message of its own. */
function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_value') return `must be one of: ${issue.values.join(', ')}`;
  if (issue.code !== 'invalid_type') return undefined;

  return issue.input === undefined
    ? 'is missing; add it'
    : `must be ${EXPECTED[issue.expected] ?? issue.expected}`;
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

export function describeFault({ path, message }: Fault): string {
  return `${z.core.toDotPath(path) || 'the file'} ${message}`;
}
