import { signingOrigin } from '@mannerly/fetcher';
import { type Settings, messageOf, readSettings } from '@mannerly/platform';
import { openPlatform } from '@mannerly/polling';
import { print, say } from '../output.ts';
import { type Finding, findingsOf } from './finding.ts';
import { checkKeyDirectory, checkPublicAddress } from './public-address.ts';
import { checkDeliveries, checkPushChannels } from './push.ts';
import { checkQueue } from './queue.ts';
import { checkSettings, checkSourcesFile } from './settings.ts';

const isFailed = ({ state }: Finding) => state === 'failed';

/** The database, and all that is known only through it. */
async function checkStored(settings: Settings): Promise<Finding[]> {
  const { ok, failed } = findingsOf('database');
  let platform;

  try {
    // The findings say what a log would.
    platform = await openPlatform({ ...settings, logLevel: 'silent' });
  } catch (error) {
    const mend = settings.databaseUrl
      ? 'Start Postgres, and check DATABASE_URL with psql. Its user must be allowed to create tables.'
      : 'Set MANNERLY_DATA_DIR to a folder on a local disk that this user can write to.';

    return [failed(messageOf(error), mend)];
  }

  try {
    return [
      ok(settings.databaseUrl ? 'Postgres answers.' : `It is embedded, in ${settings.dataDir}.`),
      ...(await checkQueue(platform)),
      await checkKeyDirectory(platform, signingOrigin(settings)),
      ...(await checkDeliveries(platform.db)),
    ];
  } finally {
    await platform.close();
  }
}

export async function doctor(): Promise<void> {
  const findings = await checkSettings(process.env);
  const canGoOn = !findings.some(isFailed);
  findings.push(await checkSourcesFile(process.env));

  if (canGoOn) {
    const settings = readSettings(process.env);

    findings.push(
      ...(await checkStored(settings)),
      await checkPublicAddress(settings),
      ...(await checkPushChannels(settings)),
    );
  }

  await print(findings, { columns: ['check', 'state', 'finding', 'mend'] });

  if (findings.some(isFailed)) {
    say('Mend what failed, then run this again: some checks wait for others to pass.');
    process.exitCode = 1;
  }
}
