import { unescape } from 'node:querystring';
import { type Env, fillReferences } from '@mannerly/config';
import type { Secrets } from '@mannerly/fetcher';

const SECRET_PARAMETER = /key|token|secret|pass|pwd|auth|sig|hash|app_?id|sifre|parola|anahtar|haslo|klucz/i;
/** A UUID, or a long run of letters and digits. Escapes and references are matched only to be passed over. */
const RUN = /%[\da-f]{2}|\$\{\w+\}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[a-z\d]{16,}/gi;
const PARAMETER = /(?<=[?&])([^=&#]*=|)([^&#]*)/g;
/** A value that tells two feeds apart, and is too simple to be a key. */
const PLAIN_VALUE = /^([a-z_-]{0,15}|\d{1,4}|\$\{\w+\})$/;

/** No word, even one with a year in it, mixes its letters and digits like this. */
function isRandom(run: string): boolean {
  return run.length >= 16 && !run.startsWith('$') && /\d\D+\d|^(?=.*\d).*[a-z].*[A-Z]/.test(run);
}

function isKey(name: string, value: string): boolean {
  return value !== '' && (SECRET_PARAMETER.test(name) || (value.match(RUN) ?? []).some(isRandom));
}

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
    if (isKey(name, value)) values.push(value);
  }

  return { url, secrets: { headers, values } };
}

function withoutLogin(address: string): string {
  return address.replace(/\/\/[^/?#]*@/, '//');
}

function withoutPathKeys(address: string): string {
  return address.replace(/(?<=\/\/[^/?#]*)\/[^?#]*/, (path) =>
    path.replace(RUN, (run) => (isRandom(run) ? '…' : run)),
  );
}

/** An address that is safe to show the operator, even if a key was typed straight into it. What is in doubt is hidden. */
export function shownUrl(address: string): string {
  return withoutPathKeys(withoutLogin(address)).replace(PARAMETER, (whole, name: string, value: string) =>
    PLAIN_VALUE.test(value) && (value.startsWith('$') || !isKey(name, value)) ? whole : `${name}…`,
  );
}

/** The names of the query parameters that hold a key, typed or as a reference. */
export function keyParameters(address: string): string[] {
  return [...new URL(address).searchParams]
    .filter(([name, value]) => value.includes('${') || isKey(name, value))
    .map(([name]) => name);
}

/** As much of an address as the public may be linked to, or null if it holds no key. */
export function keylessUrl(address: string): string | null {
  const bare = withoutLogin(address).replace(/[?#].*/, '');
  if (withoutPathKeys(bare) !== bare || bare.includes('${')) return `${new URL(bare).origin}/`;

  return keyParameters(address).length > 0 ? bare : null;
}
