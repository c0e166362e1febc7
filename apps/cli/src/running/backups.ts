import { createLog, readSettings } from '@mannerly/platform';
import { backup, restore } from '@mannerly/db';
import { say } from '../output.ts';

export async function backupTo(file: string): Promise<void> {
  const settings = readSettings(process.env);
  const { rows } = await backup(settings, file, createLog(settings.logLevel));

  say(`Wrote ${rows} rows to ${file}. It holds the admin token and other secrets, so keep it private.`);
}

export async function restoreFrom(file: string): Promise<void> {
  const settings = readSettings(process.env);
  const { rows, previous } = await restore(settings, file, createLog(settings.logLevel));

  say(`Restored ${rows} rows from ${file}.`);
  if (previous) say(`What was there before is in ${previous}. Delete it when you no longer need it.`);
}
