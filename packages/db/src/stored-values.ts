import { type Queryable, jsonb, prepared, sql } from './sql.ts';

/** Values that the whole fleet shares, such as the bots' names and generated keys. */
export async function readValue<T>(db: Queryable, key: string): Promise<T | null> {
  const [row] = await db.query<{ value: T }>(prepared`SELECT value FROM stored_values WHERE key = ${key}`);

  return row?.value ?? null;
}

export async function writeValue(db: Queryable, key: string, value: unknown): Promise<void> {
  await db.query(sql`
    INSERT INTO stored_values (key, value) VALUES (${key}, ${jsonb(value)})
    ON CONFLICT (key) DO UPDATE SET value = excluded.value`);
}

/** When several processes start together, all get the value of the one that wrote first. */
export async function valueOrCreate<T>(
  db: Queryable,
  key: string,
  create: () => T,
): Promise<{ value: T; created: boolean }> {
  const stored = await readValue<T>(db, key);
  if (stored !== null) return { value: stored, created: false };

  const [row] = await db.query<{ value: T }>(sql`
    INSERT INTO stored_values (key, value) VALUES (${key}, ${jsonb(create())})
    ON CONFLICT (key) DO NOTHING RETURNING value`);

  return row ? { value: row.value, created: true } : valueOrCreate(db, key, create);
}
