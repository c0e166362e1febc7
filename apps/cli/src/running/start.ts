import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Platform, RunningApp } from '@mannerly/polling';
import { applySourcesFile } from '@mannerly/sources';
import { say } from '../output.ts';
import { readSourcesFile } from '../sources/apply.ts';
import { withAppPlatform } from '../with-platform.ts';
import { APPS, type App, type AppName } from './apps.ts';
import { applyMountedSources, composeProblems } from './mounted-project.ts';
import { shutdownSignal } from './shutdown.ts';
import { showNewToken } from './token.ts';

export const ALL_APPS = Object.keys(APPS) as AppName[];

export async function runApps(platform: Platform, names: AppName[], stopping: AbortSignal): Promise<void> {
  const running: RunningApp[] = [];

  try {
    for (const name of names) {
      const isServerAmongBots = name === 'server' && names.length > 1;
      const app: App = await (isServerAmongBots ? import('./threaded-server.ts') : APPS[name]());
      if (!stopping.aborted) running.push(await app.start(platform));
    }
    platform.log.info({ apps: names }, 'running');
    if (!stopping.aborted) await once(stopping, 'abort');
  } finally {
    await Promise.all(running.map((app) => app.stop()));
  }
}

async function sayWhatIsMissing({ db, settings }: Platform): Promise<void> {
  if (!(await db.prisma.source.findFirst({ select: { id: true } }))) {
    const first = existsSync('sources.yaml') ? 'Fill' : 'Run `mannerly init`, fill';
    say(`There are no sources yet. ${first} in sources.yaml, then run \`mannerly apply sources.yaml\`.`);
  }
  if (!settings.contact) {
    say(
      'No contact is set, so no public site will be asked anything. Set MANNERLY_CONTACT in .env and start again.',
    );
  }
}

export async function start(sourcesPath?: string): Promise<void> {
  const stopping = shutdownSignal();
  const path = sourcesPath ?? (existsSync('sources.yaml') ? 'sources.yaml' : null);
  const file = path ? await readSourcesFile(path) : null;

  await withAppPlatform(ALL_APPS, async (platform) => {
    if (file) await applySourcesFile(platform, file);
    await sayWhatIsMissing(platform);
    await showNewToken(platform);
    await runApps(platform, ALL_APPS, stopping);
  });
}

export async function run(name: AppName): Promise<void> {
  const stopping = shutdownSignal();

  await withAppPlatform([name], async (platform) => {
    if (name === 'scheduler') {
      for (const { problem, mend } of composeProblems(platform.settings.env)) say(`${problem} ${mend}`);
      await applyMountedSources(platform);
    }
    await runApps(platform, [name], stopping);
  });
}
