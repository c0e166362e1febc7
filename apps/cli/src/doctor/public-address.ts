import { DIRECTORY_PATH, DIRECTORY_TYPE, askOwnSite, keyStatuses } from '@mannerly/fetcher';
import { NetError } from '@mannerly/net';
import type { Settings } from '@mannerly/platform';
import type { Platform } from '@mannerly/polling';
import { type Finding, findingsOf } from './finding.ts';

/** A request that we ourselves refused to send says nothing about the address. */
function unanswered(check: string, url: string, error: unknown): Finding {
  if (!(error instanceof NetError)) throw error;
  const { skipped, failed } = findingsOf(check);

  return error.code === 'blocked'
    ? skipped(`${url} was not asked: ${error.message}.`)
    : failed(
        `${url} does not answer: ${error.message}.`,
        "Start the server, and check MANNERLY_PUBLIC_URL, its name's DNS, its certificate and your proxy.",
      );
}

export async function checkPublicAddress(settings: Settings): Promise<Finding> {
  const check = 'public address';
  const { ok, skipped, failed } = findingsOf(check);
  if (!settings.publicUrl) return skipped('None is set.', 'For a public site, set MANNERLY_PUBLIC_URL.');

  const url = `${settings.publicUrl}/healthz`;

  try {
    const { status, text } = await askOwnSite(settings, url);

    if (!text.startsWith('{"database":')) {
      return failed(
        `${url} answers ${status}, and not as Mannerly does.`,
        'Set MANNERLY_PUBLIC_URL to the final address, with no redirect or login, and point your proxy at the server.',
      );
    }

    return status === 200
      ? ok(`${settings.publicUrl} answers.`)
      : failed(`The server there is unwell: ${text}`, 'Run `mannerly doctor` where that server runs.');
  } catch (error) {
    return unanswered(check, url, error);
  }
}

/** Whether a site that gets a request signed from `origin` can find the key. */
export async function checkKeyDirectory(
  { db, clock, settings }: Platform,
  origin: string | null,
): Promise<Finding> {
  const check = 'key directory';
  const { ok, skipped, failed } = findingsOf(check);
  if (!origin)
    return skipped('Requests are not signed.', 'To sign them, give MANNERLY_PUBLIC_URL an https:// address.');

  const url = origin + DIRECTORY_PATH;
  const { id } = (await keyStatuses(db, clock.now())).find(({ state }) => state === 'signing')!;

  try {
    const { status, headers, text } = await askOwnSite(settings, url);

    if (status !== 200 || !headers['content-type']?.startsWith(DIRECTORY_TYPE) || !headers.signature) {
      return failed(
        `${url} answers ${status}, and not with a signed directory.`,
        'Let your proxy pass that path on with its headers, and give the server MANNERLY_PUBLIC_URL too.',
      );
    }

    return text.includes(`"${id}"`)
      ? ok('It publishes the key that signs.')
      : failed(
          `${url} does not have the key that signs.`,
          'Give the server and the workers one DATABASE_URL, and clear any cache in front of the server.',
        );
  } catch (error) {
    return unanswered(check, url, error);
  }
}
