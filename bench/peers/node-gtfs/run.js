// node-gtfs imports a schedule into SQLite, then stores `polls` snapshots of a trip updates feed.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { closeDb, importGtfs, openDb, updateGtfsRealtime } from 'gtfs';

const { archive, updates, polls = 0 } = await json(process.stdin);
const folder = mkdtempSync(join(tmpdir(), 'node-gtfs-'));
const config = { sqlitePath: join(folder, 'gtfs.db'), verbose: false, agencies: [archive] };
const live = { ...config, agencies: [{ ...archive, realtimeTripUpdates: { url: updates } }] };

const startedAt = performance.now();
await importGtfs(config);
const importMs = performance.now() - startedAt;

// Measured warm, as the worker is.
if (polls > 0) await updateGtfsRealtime(live);
const before = process.cpuUsage();
for (let poll = 0; poll < polls; poll++) await updateGtfsRealtime(live);
const { user, system } = process.cpuUsage(before);

const db = openDb(config);
const { stored } = db.prepare('SELECT count(*) AS stored FROM stop_time_updates').get();
closeDb(db);

const { size } = statSync(config.sqlitePath);
rmSync(folder, { recursive: true });
console.log(JSON.stringify({ importMs, bytes: size, stored, pollCpuMs: (user + system) / 1000 / polls }));
