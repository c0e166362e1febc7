import { readFileSync } from 'node:fs';
import { InputError, type Settings, listOf, readEnv, wholeNumber } from '@mannerly/platform';
import * as z from 'zod';

const webAddress = z.url({ protocol: /^https?$/, error: 'must look like https://example.org.' });

const VARIABLES = {
  MANNERLY_PUSH_SERVICES: listOf(
    (url) => webAddress.safeParse(url).success,
    'must look like https://example.org.',
  ),
  MANNERLY_PUSH_EMAIL: z.email('must be an e-mail address.').optional(),
  MANNERLY_FCM_CREDENTIALS: z.string().optional(),
  MANNERLY_FCM_URL: webAddress.default('https://fcm.googleapis.com'),
  // Whoever subscribes is told this address.
  MANNERLY_NTFY_URL: webAddress
    .refine(
      (url) => !/\/\/[^/]*@|[?#]/.test(url),
      'must hold no password or query, because subscribers see it. Set MANNERLY_NTFY_TOKEN instead.',
    )
    .optional(),
  MANNERLY_NTFY_TOKEN: z.string().optional(),
  MANNERLY_NTFY_PER_MINUTE: wholeNumber(1, 60_000).default(12),
  MANNERLY_NTFY_READ_ONLY: z.stringbool({ error: 'must be true or false.' }).default(false),
  MANNERLY_MOST_SUBSCRIPTIONS: wholeNumber(0, 100_000_000).default(500_000),
  MANNERLY_DELIVERY_TRIES: wholeNumber(1, 1000).default(36),
  MANNERLY_EVENT_DAYS: wholeNumber(1, 3650).default(30),
};

const serviceAccount = z.object({
  project_id: z.string(),
  client_email: z.string(),
  private_key: z.string(),
  token_uri: webAddress,
});

export type ServiceAccount = z.output<typeof serviceAccount>;

function readServiceAccount(given: string): ServiceAccount {
  try {
    return serviceAccount.parse(JSON.parse(given.startsWith('{') ? given : readFileSync(given, 'utf8')));
  } catch {
    // The cause is left out, because a parser's message quotes the key.
    throw new InputError(
      "MANNERLY_FCM_CREDENTIALS must be a Firebase service account's JSON key, or the path of a readable file that holds it.",
    );
  }
}

/** Push services want a `mailto:` or `https:` address for the sender. */
function vapidSubject(contact: string | null): string | null {
  if (!contact) return null;

  return /^(https?|mailto):/.test(contact) ? contact.replace(/^http:/, 'https:') : `mailto:${contact}`;
}

export type AlertSettings = ReturnType<typeof readAlertSettings>;

export function readAlertSettings({ env, contact }: Pick<Settings, 'env' | 'contact'>) {
  const given = readEnv(env, VARIABLES);
  if (given.MANNERLY_NTFY_READ_ONLY && !given.MANNERLY_NTFY_TOKEN)
    throw new InputError('MANNERLY_NTFY_READ_ONLY needs MANNERLY_NTFY_TOKEN, which alone may publish there.');

  return {
    env,
    vapidSubject: vapidSubject(given.MANNERLY_PUSH_EMAIL ?? contact),
    pushServices: given.MANNERLY_PUSH_SERVICES.map((url) => new URL(url).origin),
    fcmAccount: given.MANNERLY_FCM_CREDENTIALS ? readServiceAccount(given.MANNERLY_FCM_CREDENTIALS) : null,
    fcmUrl: given.MANNERLY_FCM_URL,
    ntfyUrl: given.MANNERLY_NTFY_URL?.replace(/\/+$/, '') ?? null,
    ntfyToken: given.MANNERLY_NTFY_TOKEN,
    ntfyPerMinute: given.MANNERLY_NTFY_PER_MINUTE,
    ntfyReadOnly: given.MANNERLY_NTFY_READ_ONLY,
    mostSubscriptions: given.MANNERLY_MOST_SUBSCRIPTIONS,
    tries: given.MANNERLY_DELIVERY_TRIES,
    eventDays: given.MANNERLY_EVENT_DAYS,
  };
}

const NEEDED = {
  vapidSubject: 'Web Push needs MANNERLY_CONTACT, which tells push services who is sending.',
  fcmAccount: 'FCM needs MANNERLY_FCM_CREDENTIALS.',
  ntfyUrl: 'ntfy needs MANNERLY_NTFY_URL.',
};

/** A setting that one channel cannot do without. */
export function needed<Name extends keyof typeof NEEDED>(settings: AlertSettings, name: Name) {
  const value = settings[name];
  if (!value) throw new InputError(NEEDED[name]);

  return value;
}
