import { createSign } from 'node:crypto';
import { HOUR, InputError, MINUTE, SECOND } from '@mannerly/platform';
import type { HttpClient } from '@mannerly/net';
import * as z from 'zod';
import type { ServiceAccount } from '../settings.ts';

const SCOPE = 'https://www.googleapis.com/auth/firebase.messaging';

const grant = z.object({ access_token: z.string(), expires_in: z.number() });

function signedAssertion(account: ServiceAccount): string {
  const iat = Math.floor(Date.now() / SECOND);
  const claims = {
    iss: account.client_email,
    scope: SCOPE,
    aud: account.token_uri,
    iat,
    exp: iat + HOUR / SECOND,
  };
  const text = [{ alg: 'RS256', typ: 'JWT' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');

  return `${text}.${createSign('RSA-SHA256').update(text).sign(account.private_key, 'base64url')}`;
}

/** OAuth 2 for a service account (RFC 7523). Google's own library would open connections past the address guard. */
export function googleTokens(http: HttpClient) {
  let token: Promise<string> | undefined;
  let goodUntil = 0;

  async function ask(account: ServiceAccount): Promise<string> {
    const form = {
      grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer',
      assertion: signedAssertion(account),
    };
    const response = await http.request({
      url: new URL(account.token_uri),
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: new URLSearchParams(form).toString(),
      timeoutMs: 5 * SECOND,
    });
    const body = await response.readStart(16 * 1024);

    try {
      const granted = grant.parse(JSON.parse(body.toString()));
      goodUntil = Date.now() + granted.expires_in * SECOND - MINUTE;

      return granted.access_token;
    } catch {
      throw new InputError(
        `Google answered ${response.status} to MANNERLY_FCM_CREDENTIALS and gave no token.`,
      );
    }
  }

  return {
    get(account: ServiceAccount): Promise<string> {
      if (!token || Date.now() > goodUntil) {
        // A failure is kept briefly too, or every waiting push would ask again.
        goodUntil = Date.now() + 5 * SECOND;
        token = ask(account);
      }

      return token;
    },

    forget() {
      token = undefined;
    },
  };
}
