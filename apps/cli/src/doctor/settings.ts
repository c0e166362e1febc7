import { readAlertSettings } from '@mannerly/alerts';
import { type Env, readSettings } from '@mannerly/platform';
import { readServerSettings } from '@mannerly/server/settings';
import { readSiteSettings } from '@mannerly/server/site-settings';
import { arrivalDays } from '@mannerly/transit';
import { composeProblems, readSourcesIfAny } from '../running/mounted-project.ts';
import { type Finding, faultIn, findingsOf } from './finding.ts';

/** Each app reads only its own, and so tells of one fault at a time. */
const READERS: ((env: Env) => unknown)[] = [
  readSettings,
  readServerSettings,
  readSiteSettings,
  arrivalDays,
  (env) => readAlertSettings({ env, contact: null }),
];

export async function checkSettings(env: Env): Promise<Finding[]> {
  const { ok, warning, failed } = findingsOf('settings');
  const faults = await Promise.all(READERS.map((read) => faultIn(() => read(env))));

  const findings = [
    ...faults
      .flatMap((fault) => fault?.split('\n') ?? [])
      .map((fault) => failed(fault, 'Correct it in .env or the environment.')),
    ...composeProblems(env).map(({ problem, mend }) => warning(problem, mend)),
  ];
  if (!env.MANNERLY_CONTACT?.trim()) {
    findings.push(
      warning(
        'No contact is set, so no public site is asked anything.',
        'Set MANNERLY_CONTACT to a web or e-mail address where site owners can reach you.',
      ),
    );
  }

  return findings.length > 0 ? findings : [ok('All are valid.')];
}

export async function checkSourcesFile(env: Env): Promise<Finding> {
  const { ok, skipped, failed } = findingsOf('sources file');
  const path = env.MANNERLY_SOURCES_FILE || 'sources.yaml';
  let finding = skipped(`There is no ${path} here.`);

  const fault = await faultIn(async () => {
    if (await readSourcesIfAny(path)) finding = ok(`${path} is valid.`);
  });

  return fault ? failed(fault, `Mend that, then run \`mannerly apply ${path}\`.`) : finding;
}
