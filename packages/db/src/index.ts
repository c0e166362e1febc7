export { backup } from './backup/backup.ts';
export { restore } from './backup/restore.ts';
export { type Db, openDb } from './db.ts';
export type { Prisma } from './generated/client.ts';
export { isDatabaseAway, isDeadlock } from './outage.ts';
export {
  type Queryable,
  type Sql,
  type SqlRunner,
  alongside,
  empty,
  join,
  jsonb,
  lock,
  prepared,
  raw,
  sql,
} from './sql.ts';
export { storable } from './storable.ts';
export { readValue, valueOrCreate, writeValue } from './stored-values.ts';
