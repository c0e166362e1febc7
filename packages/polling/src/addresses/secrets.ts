import { unescape } from 'node:querystring';
import { type Env, fillReferences } from '@mannerly/platform';
import type { Secrets } from '@mannerly/fetcher';
import { isAddressWord } from './address-words.ts';

const SECRET_PARAMETER = /key|token|secret|pass|pwd|auth|sig|hash|app_?id|sifre|parola|anahtar|haslo|klucz/i;
/** A UUID, or a long run of letters and digits. Escapes and references are matched only to be passed over. */
const RUN = /%[\da-f]{2}|\$\{\w+\}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[a-z\d]{16,}/gi;
/** Cuts an address into pieces. The first group holds those that are safe to show: `name=` and `${NAME}`. */
const PIECE = /((?<=[?&])[\w.[\]-]{1,24}=(?=[^=&#])|\$\{\w+\})|[^/?&#.$]+/g;

/** Whether a long run looks generated: it has digits in several places, or digits with both letter cases. */
function isRandom(run: string): boolean {
  return run.length >= 16 && !run.startsWith('$') && /\d\D+\d|^(?=.*\d).*[a-z].*[A-Z]/.test(run);
}

export function holdsRandomRun(text: string): boolean {
  return (text.match(RUN) ?? []).some(isRandom);
}

export function isKey(name: string, value: string): boolean {
  return value !== '' && (SECRET_PARAMETER.test(name) || holdsRandomRun(value));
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

/**
 * An address that is safe to show the operator, even if a key was typed straight into it. A key can look like any
 * word, so after the host only parameters' names, references and the usual words of a feed's address are left.
 */
export function shownUrl(address: string): string {
  return withoutLogin(address).replace(/(?<=^[^/]*\/\/[^/?#]*)[/?#].*/s, (rest) =>
    rest.replace(PIECE, (piece, harmless?: string) => harmless ?? (isAddressWord(piece) ? piece : '…')),
  );
}
