export { type TestDatabase, blankDatabase, testDatabase } from './database.ts';
export { waitFor } from './wait-for.ts';
export { type CliRun, NO_WORK_LIMIT, runCli, startCli } from './cli.ts';
export { TEST_CONTACT, applySources, simulation, testPlatform } from './platform.ts';
export { alertSimulation, sampleEvent } from './alerts.ts';
export { endProcess, freePort, startPgBouncer, startPostgres, startRedis } from './servers.ts';
