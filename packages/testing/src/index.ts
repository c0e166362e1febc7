export { type TestDatabase, testDatabase } from './database.ts';
export { waitFor } from './wait-for.ts';
