import { readAlertSettings, receiverProblems } from '@mannerly/alerts';
import { tryFcm, tryNtfy } from '@mannerly/alerts/credentials';
import type { Settings } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { type Finding, findingsOf } from './finding.ts';

function judged(check: string, problem: string | null, mend: string): Finding {
  const { ok, failed } = findingsOf(check);

  return problem ? failed(problem, mend) : ok('The service accepts our credentials.');
}

function off(check: string, setting: string): Finding {
  return findingsOf(check).skipped('It is off.', `To use it, set ${setting}.`);
}

/** Nobody is sent anything. Web Push has no way to try a sender without a device. */
export async function checkPushChannels(settings: Settings): Promise<Finding[]> {
  const { vapidSubject, fcmAccount, ntfyUrl } = readAlertSettings(settings);

  return [
    vapidSubject
      ? findingsOf('web push').ok(`It is on, and names ${vapidSubject} as the sender.`)
      : off('web push', 'MANNERLY_CONTACT'),
    fcmAccount
      ? judged(
          'fcm',
          await tryFcm(settings),
          "Enable the project's Firebase Cloud Messaging API, and put a current key of an account that may use it in MANNERLY_FCM_CREDENTIALS.",
        )
      : off('fcm', 'MANNERLY_FCM_CREDENTIALS'),
    ntfyUrl
      ? judged('ntfy', await tryNtfy(settings), 'Check MANNERLY_NTFY_URL and MANNERLY_NTFY_TOKEN.')
      : off('ntfy', 'MANNERLY_NTFY_URL'),
  ];
}

export async function checkDeliveries(db: Queryable): Promise<Finding[]> {
  const { ok, failed } = findingsOf('deliveries');
  const problems = await receiverProblems(db);

  return problems.length > 0
    ? problems.map((problem) => failed(problem, 'Open Deliveries in the console.'))
    : [ok('No push service is refusing us, and no webhook is switched off.')];
}
