export { backup } from './backup/backup.ts';
export { restore } from './backup/restore.ts';
export { type Db, openDb } from './db.ts';
export { isDatabaseAway } from './outage.ts';
export {
  type Queryable,
  type Sql,
  alongside,
  empty,
  join,
  jsonb,
  lock,
  prepared,
  raw,
  sql,
  storable,
} from './sql.ts';
export { readValue, valueOrCreate, writeValue } from './stored-values.ts';
