import robotsParserModule from 'robots-parser';

// Its type declarations describe an ES module, but the function is the CommonJS export itself.
const robotsParser = robotsParserModule as unknown as typeof robotsParserModule.default;

export interface PathRule {
  allow: boolean;
  pattern: string;
}

/** robots-parser ties rules to an origin. Ours are tied to one by the cache, so any will do. */
const ORIGIN = 'http://rules.invalid';

/**
 * Matching costs pattern length times path length. Real files stay far below this many steps for one URL;
 * past it the URL is taken as forbidden, because restraint is the safe guess.
 */
const MOST_STEPS = 5_000_000;

const UNRESERVED = /[\w.~-]/;
const ESCAPE_OR_UNSAFE = /%([\da-f]{2})|[^\w.~!&()+,;=:@/?%-]+/gi;

/** One spelling for each octet, as RFC 9309 section 2.2.2 asks. A literal `*` or `$` comes out escaped. */
function canonical(text: string): string {
  return text.replace(ESCAPE_OR_UNSAFE, (found, hex?: string) => {
    if (!hex) return Buffer.from(found).toString('hex').toUpperCase().replace(/../g, '%$&');

    const character = String.fromCharCode(parseInt(hex, 16));
    return UNRESERVED.test(character) ? character : found.toUpperCase();
  });
}

/** An address inside a query is usually sent escaped, and the RFC has the plain rule cover that too. */
function spellings(pattern: string): Set<string> {
  return new Set([pattern, pattern.replace(/\?.*/, (query) => query.replace(/[:/]/g, encodeURIComponent))]);
}

function compile({ allow, pattern }: PathRule) {
  const end = pattern.endsWith('$') ? '$' : '';
  const [start = '', ...later] = pattern.replace(/\$$/, '').split('*').map(canonical);
  const line = `${allow ? 'allow' : 'disallow'}: ${[start, ...later].join('*')}${end}`;

  return { allow, start, later, line };
}

function holdsInOrder(path: string, pieces: string[], from: number): boolean {
  let at = from;

  return pieces.every((piece) => {
    const found = path.indexOf(piece, at);
    at = found + piece.length;

    return found >= 0;
  });
}

/** Decides URLs by their path and query: the longest matching rule wins, and `allow` wins a tie. */
export function allowedBy(rules: PathRule[]): (url: URL) => boolean {
  const compiled = rules.flatMap(({ allow, pattern }) =>
    [...spellings(pattern)].map((spelling) => compile({ allow, pattern: spelling })),
  );
  const wildcardRules = compiled.filter((rule) => rule.later.length > 0).length;

  return (url) => {
    const path = canonical(url.pathname + url.search);
    if (wildcardRules * path.length > MOST_STEPS) return false;

    // robots-parser is slow per rule, so it is shown only those whose words occur in this path.
    const near = compiled.filter(
      ({ start, later }) => path.startsWith(start) && holdsInOrder(path, later, start.length),
    );
    if (near.every((rule) => rule.allow)) return true;

    const text = ['user-agent: *', ...near.map((rule) => rule.line)].join('\n');
    if (text.length * path.length > MOST_STEPS) return false;

    return robotsParser(ORIGIN, text).isAllowed(ORIGIN + path) === true;
  };
}

/** Whether any of these robots.txt-style patterns matches: a path prefix, with `*` for anything and `$` for the end. */
export function matchesPathPattern(patterns: readonly string[]): (url: URL) => boolean {
  const allows = allowedBy(patterns.filter(Boolean).map((pattern) => ({ allow: false, pattern })));

  return (url) => !allows(url);
}
