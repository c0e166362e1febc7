import { unescape } from 'node:querystring';
import { type Env, fillReferences } from '@mannerly/config';
import type { Secrets } from '@mannerly/fetcher';

const SECRET_PARAMETER = /key|token|secret|pass|pwd|auth|sig|hash|sifre/i;

/** A feed's address and headers with their `${NAME}` references filled in. The result is never stored or shown. */
export function revealSecrets(
  address: string,
  written: Record<string, string>,
  env: Env,
): { url: URL; secrets: Secrets } {
  const values: string[] = [];

  function fill(text: string, encode = (value: string) => value): string {
    return fillReferences(text, env, (value) => {
      values.push(value);
      return encode(value);
    });
  }

  const url = new URL(fill(address, encodeURIComponent));
  const headers = Object.fromEntries(Object.entries(written).map(([name, value]) => [name, fill(value)]));

  if (url.username || url.password) {
    headers.authorization = `Basic ${Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64')}`;
    url.username = url.password = '';
  }
  for (const [name, value] of url.searchParams) {
    if (value && SECRET_PARAMETER.test(name)) values.push(value);
  }

  return { url, secrets: { headers, values } };
}

/** An address that is safe to show, even if a key or password was typed straight into it. */
export function shownUrl(address: string): string {
  return address
    .replace(/\/\/[^/?#]*@/, '//')
    .replace(/([?&])([^=&#]+)=([^&#]*)/g, (whole, mark: string, name: string, value: string) =>
      SECRET_PARAMETER.test(name) && !/^\$\{\w+\}$/.test(value) ? `${mark}${name}=…` : whole,
    );
}
