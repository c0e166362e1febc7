import { randomBytes } from 'node:crypto';
import { type Env, InputError, fillReferences } from '@mannerly/platform';
import * as z from 'zod';

export type WebhookAddress = {
  url: string;
  name?: string;
  secret?: string;
  /** For a webhook in sources.yaml that has no secret, so that it is signed all the same. */
  generatedSecret?: string;
  /** From sources.yaml, so `${NAME}` names a variable. Through the API it would be a way to read the environment. */
  references?: boolean;
};

export function newSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`;
}

export function isBase64(text: string): boolean {
  return text !== '' && z.base64().safeParse(text).success;
}

/** The URL and the secret to use. Its errors quote neither. */
export function resolveWebhook(address: WebhookAddress, env: Env): { url: URL; secret: string } {
  const expand = (text: string) => (address.references ? fillReferences(text, env) : text);
  const written = expand(address.url);
  const secret = address.secret ? expand(address.secret) : address.generatedSecret!;

  if (!/^https?:\/\//i.test(written) || !URL.canParse(written)) {
    throw new InputError("A webhook's url must be a web address that starts with http:// or https://.");
  }
  const url = new URL(written);

  if (url.username || url.password) {
    throw new InputError("A webhook's url cannot hold a user name or password. Check its signature instead.");
  }
  if (secret.startsWith('whsec_') && !isBase64(secret.slice('whsec_'.length))) {
    throw new InputError("A webhook's secret that starts with whsec_ must go on in base64.");
  }

  return { url, secret };
}
