import { InputError } from '@mannerly/platform';
import { hostOf } from './host.ts';

/** An address with its scheme left off: a name with dots, or with a port, and then the end or a path. */
const BARE_ADDRESS = /^([\p{L}\d-]+(\.[\p{L}\d-]+)+(:\d+)?|[\w-]+:\d+)([/?]|$)/u;
/** Paths hold commas too, as in `/kettle,p12`, so a comma separates only before a space or the start of another path. */
const SEPARATOR = /\s*[,;](?:\s+|$|(?=[/*]|https?:))|\s+/i;

function patternOf(host: string, written: string): string {
  const isWhole = /^https?:\/\//i.test(written);
  if (!isWhole && !BARE_ADDRESS.test(written)) return /^[/*]/.test(written) ? written : `/${written}`;

  const url = URL.parse(isWhole ? written : `https://${written}`);
  if (!url || hostOf(url) !== host)
    throw new InputError(`"${written}" is not an address on ${host}. Start a path with /, as in /outlet/.`);

  return url.pathname + url.search;
}

/**
 * Patterns as robots.txt has them, from what a person typed or pasted: one or several patterns, bare paths, addresses
 * on this host, or `Disallow:` lines. Throws `InputError` rather than give a pattern that would match nothing.
 */
export function pathPatterns(host: string, typed: string[]): string[] {
  const patterns = typed.flatMap((text) => {
    const parts = text.replace(/(^|\s)disallow:/gi, ' ').split(SEPARATOR);
    const written = parts.map((part) => part.replace(/^["'“‘<]+|["'”’>]+$|#.*/g, '')).filter(Boolean);

    if (written.length > 1 && written.some((part) => !/^[/*]|\/./.test(part)))
      throw new InputError(
        `"${text}" could be one path or several. Start each with /, and write a space in one as %20.`,
      );

    return written.map((part) => patternOf(host, part));
  });
  if (patterns.length === 0) throw new InputError('Give a path, such as /outlet/.');

  return patterns;
}
