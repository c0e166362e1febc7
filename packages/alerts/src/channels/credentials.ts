// Asks a service whether it knows us, without sending anyone a push. Each answers with the problem, or null.
import { SECOND, type Settings, messageOf } from '@mannerly/platform';
import { type HttpClient, type HttpRequest, createHttpClient } from '@mannerly/net';
import { needed, readAlertSettings } from '../settings.ts';
import { fcmPost } from './fcm.ts';
import { googleTokens } from './google-token.ts';

type Question = Omit<HttpRequest, 'timeoutMs'>;

async function problemWith(
  { allowNetworks }: Settings,
  question: (http: HttpClient) => Question | Promise<Question>,
): Promise<string | null> {
  const http = createHttpClient({ allowNetworks });

  try {
    const response = await http.request({ ...(await question(http)), timeoutMs: 10 * SECOND });
    await response.discard();

    return response.status === 200 ? null : `The service answered ${response.status}.`;
  } catch (error) {
    return messageOf(error);
  } finally {
    http.close();
  }
}

export function tryFcm(settings: Settings): Promise<string | null> {
  const alerts = readAlertSettings(settings);
  const dryRun = { validate_only: true, message: { topic: 'mannerly-doctor' } };

  return problemWith(settings, async (http) => ({
    ...(await fcmPost(alerts, googleTokens(http), dryRun)),
    method: 'POST',
  }));
}

/** ntfy shows an account to anyone, but answers 401 to a token that it does not know. */
export function tryNtfy(settings: Settings): Promise<string | null> {
  const alerts = readAlertSettings(settings);
  const headers: Question['headers'] = alerts.ntfyToken
    ? { authorization: `Bearer ${alerts.ntfyToken}` }
    : {};

  return problemWith(settings, () => ({
    url: new URL(`${needed(alerts, 'ntfyUrl')}/v1/account`),
    method: 'GET',
    headers,
  }));
}
