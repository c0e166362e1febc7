import { unescape } from 'node:querystring';
import { type Env, fillReferences } from '@mannerly/platform';
import { isAddressWord } from './address-words.ts';
import { holdsRandomRun, isKey, revealSecrets } from './secrets.ts';

/** Parameters by which sites pick a page. A value under any other name may be a key, whatever it looks like. */
const PICKS_A_PAGE =
  /^(p|id|(page|item|cat|category|menu|node|post)_?(id|type|name)?|option|view|layout|type|section|tab|mode|lines?|routes?|lang|language|locale|strona|dzial|kategoria|linia|seite|sayfa)$/i;
/** A folder with such a name is followed by the key. */
const BEFORE_A_KEY = /\/(api[_-]?)?(key|token|secret)\/./i;
/** No word has digits inside it, but for a 2 or 4 read aloud, and no page needs so long a number. */
const NO_WORD = /(?=[a-z\d]{6})([a-z]+(?![24][a-z])\d+[a-z]|\d+[a-z]+\d)|\d{12}/i;
/** A shorter value is likelier to be a setting, such as a language, that links need. */
const SHORTEST_SECRET = 8;

function mayBeKey(text: string): boolean {
  return text.includes('${') || holdsRandomRun(text) || NO_WORD.test(text);
}

function isHarmless([name, value]: [string, string]): boolean {
  if (value === '') return isAddressWord(name);

  return !isKey(name, value) && !mayBeKey(value) && (PICKS_A_PAGE.test(name) || isAddressWord(value));
}

/** As much of an address as the public may be linked to. */
export function publicUrl(address: string): string {
  const url = new URL(address);
  const path = url.pathname.replace(/;[^/]*/g, '');
  if (mayBeKey(unescape(path)) || BEFORE_A_KEY.test(path)) return `${url.origin}/`;

  const query = new URLSearchParams([...url.searchParams].filter(isHarmless));
  const search =
    query.size === url.searchParams.size ? url.search : query.size > 0 ? `?${query.toString()}` : '';

  return url.origin + path + search;
}

/** Some sites copy the key that they were asked with into each link. Gives a function that blanks those copies. */
export function echoRemover(address: string, headers: Record<string, string>, env: Env) {
  const asked = revealSecrets(address, {}, env).url.searchParams;
  const spellings = (value: string) => [value, encodeURIComponent(value)];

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
