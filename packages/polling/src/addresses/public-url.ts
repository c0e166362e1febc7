import { unescape } from 'node:querystring';
import { type Env, fillReferences } from '@mannerly/platform';
import { isAddressWord } from './address-words.ts';
import { holdsRandomRun, isKey, revealSecrets } from './secrets.ts';

// A source's address may hold its access key, and riders are linked to that address. This file takes the key out.

/** Query parameters that choose a page, and so must stay in a link. Any other may hold a key, whatever it looks like. */
const PICKS_A_PAGE =
  /^(p|id|(page|item|cat|category|menu|node|post)_?(id|type|name)?|option|view|layout|type|section|tab|mode|lines?|routes?|lang|language|locale|strona|dzial|kategoria|linia|seite|sayfa)$/i;
/** Matches paths such as `/api-key/letmein/list`, where a folder's name says that the next one is a key. */
const BEFORE_A_KEY = /\/(api[_-]?)?(key|token|secret)\/./i;
/** Matches a mix of letters and digits such as `s3cret`, or a 12-digit number. `door2door` and `bus4you` are words. */
const KEY_LIKE = /(?=[a-z\d]{6})([a-z]+(?![24][a-z])\d+[a-z]|\d+[a-z]+\d)|\d{12}/i;
/** A `${NAME}` with a shorter value is likelier to be a setting that links need, such as `pl`, than a secret. */
const SHORTEST_SECRET = 8;

function mayBeKey(text: string): boolean {
  return text.includes('${') || holdsRandomRun(text) || KEY_LIKE.test(text);
}

function isHarmless([name, value]: [string, string]): boolean {
  if (value === '') return isAddressWord(name);

  return !isKey(name, value) && !mayBeKey(value) && (PICKS_A_PAGE.test(name) || isAddressWord(value));
}

/** The address without its login and any parameter that may be a key. If its path may hold one, just the home page. */
export function publicUrl(address: string): string {
  const url = new URL(address);
  const path = url.pathname.replace(/;[^/]*/g, '');
  if (mayBeKey(unescape(path)) || BEFORE_A_KEY.test(path)) return `${url.origin}/`;

  const query = new URLSearchParams([...url.searchParams].filter(isHarmless));
  const search =
    query.size === url.searchParams.size ? url.search : query.size > 0 ? `?${query.toString()}` : '';

  return url.origin + path + search;
}

/** Matches a login, a query parameter with its name apart, a fragment, or a folder or file's name without its ending. */
const PART =
  /(?<=\/\/)[^/?#]+(?=@)|(?<=[?&;])([^=&#;]*=(?=[^=&#]))?[^&#;]+|(?<=#).+|(?<=[^/]\/)[^/?#;]+?(?=(?:\.[a-z]{2,5})*(?:[/?#;]|$))/gs;
const ONE_REFERENCE = /^\$\{\w+\}$/;
const PICKS_A_FORMAT = /^(format|output|limit|per_page)$/i;

/**
 * The address as the operator wrote it, for them to correct, with `replace` called on each part that may be a key.
 * It leaves what `publicUrl` would show anyone, and `${NAME}` references.
 */
export function withKeysReplaced(address: string, replace: (key: string) => string): string {
  return address.replace(PART, (part, lead: string | undefined, at: number) => {
    const value = part.slice(lead?.length);
    const before = address.slice(0, at);
    const name = lead?.slice(0, -1) ?? '';

    function isPlain(): boolean {
      if (ONE_REFERENCE.test(value) || value === '{page}') return true;
      if (lead) return isHarmless([PICKS_A_FORMAT.test(name) ? 'type' : name, unescape(value)]);
      if (/([?&;#]|\/\/)$/.test(before)) return isAddressWord(value);

      return !mayBeKey(unescape(value)) && !BEFORE_A_KEY.test(`${/\/[^/]*\/$/.exec(before)?.[0]}${value}`);
    }

    return isPlain() ? part : (lead ?? '') + replace(value);
  });
}

/**
 * Some sites copy the key that they were asked with into every link of their answer. Gives a function that removes
 * those copies from a text: `/item?key=abc` becomes `/item?key=`.
 */
export function echoRemover(address: string, headers: Record<string, string>, env: Env) {
  const asked = revealSecrets(address, {}, env).url.searchParams;
  const spellings = (value: string) => [value, encodeURIComponent(value)];

  // Each key is looked for with the text that leads it in a link, so the same word in a sentence is left alone.
  const echoes: (readonly [lead: string, key: string])[] = [...new URL(address).searchParams]
    .filter(([name, value]) => value.includes('${') || isKey(name, value))
    .flatMap(([name]) =>
      asked
        .getAll(name)
        .flatMap(spellings)
        .map((value) => [`${name}=`, value] as const),
    );

  for (const written of [address, ...Object.values(headers)]) {
    fillReferences(written, env, (value) => {
      if (value.length >= SHORTEST_SECRET)
        for (const spelt of spellings(value)) echoes.push(['/', spelt], ['=', spelt]);

      return value;
    });
  }

  return (text: string) =>
    echoes.reduce((left, [lead, key]) => left.replaceAll(lead + key, () => lead), text);
}
