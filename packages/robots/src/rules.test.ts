import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { matchesPathPattern, parseRobots } from './rules.ts';

const at = (path: string) => new URL(`https://shop.example${path}`);
const allows = (text: string, path: string) => parseRobots(text, 'PriceBot').allows(at(path));
const forAll = (...lines: string[]) => ['User-agent: *', ...lines].join('\n');

test.each([
  ['its own group replaces *', forAll('Disallow: /', 'User-agent: pricebot', 'Disallow: /b'), true],
  ['its own group is empty and last', forAll('Disallow: /', 'User-agent: PriceBot'), true],
  ['its name carries a version', 'User-agent: PriceBot/2.0\nDisallow: /', false],
  ['its name is followed by words', 'User-agent: PriceBot (the crawler)\nDisallow: /', false],
  ['only a longer name is there', 'User-agent: PriceBot-News\nDisallow: /', true],
  [
    'its groups are scattered',
    'User-agent: PriceBot\nDisallow: /b\nUser-agent: PriceBot\nDisallow: /a',
    false,
  ],
  [
    'a Crawl-delay stands between names',
    'User-agent: PriceBot\nCrawl-delay: 1\nUser-agent: X\nDisallow: /',
    false,
  ],
  ['rules come before any name', 'Disallow: /\nUser-agent: *', true],
  [
    'there are byte-order marks, CRs and comments',
    '\uFEFF\uFEFFUSER-AGENT : * # all\r\tdisallow:/a # no',
    false,
  ],
  ['the fields are misspelt', 'User agent: *\nDissallow: /a', false],
  ['the colons are missing', 'user-agent *\ndisallow /a', false],
  ['the longer rule allows', forAll('Disallow: /', 'Allow: /a'), true],
  ['the longer rule forbids', forAll('Allow: /', 'Disallow: /a'), false],
  ['the rules tie', forAll('Disallow: /a', 'Allow: /a'), true],
  ['it is an HTML page', '<html><body>Disallow: /</body></html>', true],
])('picks the right rule when %s', (_, text, expected) => {
  expect(allows(text, '/a')).toBe(expected);
});

test.each([
  ['/*?filter[', '/shoes?filter[size]=42', '/shoes?filters=1'],
  ['/*?filter[', '/shoes?filter%5bsize%5d=42', '/filter[1]'],
  ['/sepet', '/%73epet', '/Sepet'],
  ['/%7Ejoe', '/~joe', '/joe'],
  ['/ödeme', '/%c3%b6deme', '/odeme'],
  ['/a%2A.html', '/a*.html', '/ab.html'],
  ['/a%24', '/a$b', '/a'],
  ['/a$b', '/a$b', '/a'],
  ['/*.pdf$', '/a.pdf', '/a.pdf?page=2'],
  ["/*?name=o'", "/?name=o'neil", '/?name=on'],
  ['/go?to=https://a', '/go?to=https%3A%2F%2Fa', '/go?to=https'],
  ['/a%2Fb', '/a%2fb', '/a/b'],
  ['//a', '//a', '/a'],
])('Disallow: %s covers %s and not %s', (pattern, covered, other) => {
  const text = forAll(`Disallow: ${pattern}`);

  expect([allows(text, covered), allows(text, other)]).toEqual([false, true]);
});

test('robots.txt itself is always allowed', () => {
  expect(allows(forAll('Disallow: /'), '/robots.txt')).toBe(true);
});

test.each([
  ['10', 10_000],
  ['0.5', 500],
  ['1,5', 1500],
  ['5 seconds', 5000],
  ['86400', 86_400_000],
  ['1e999', 100 * 365 * 86_400_000],
  ['-1', 0],
  ['Infinity', 0],
  ['', 0],
])('reads Crawl-delay "%s" as %i ms', (written, ms) => {
  expect(parseRobots(forAll(`Crawl-delay: ${written}`), 'PriceBot').crawlDelayMs).toBe(ms);
});

test("takes the longest of its own delays, and not another bot's", () => {
  const text = 'User-agent: X\nCrawl-delay: 99\nUser-agent: PriceBot\nCrawl-delay: 7\nCrawl-delay: 2';

  expect(parseRobots(text, 'PriceBot').crawlDelayMs).toBe(7000);
});

test('lists each sitemap once, as written, whatever group it stands in', () => {
  const text =
    'Sitemap: /a.xml\nUser-agent: X\nSITEMAP: https://cdn.example/B.xml\nSitemap: /a.xml\nSitemap:';

  expect(parseRobots(text, 'PriceBot').sitemaps).toEqual(['/a.xml', 'https://cdn.example/B.xml']);
});

test('stays out when the rules are too costly to match against a URL', () => {
  const text = forAll(...Array.from({ length: 1000 }, () => `Disallow: /${'*a'.repeat(200)}$`));

  expect([allows(text, `/${'a'.repeat(2000)}b`), allows(text, '/b')]).toEqual([false, true]);
});

test('path patterns match a prefix, with * and $', () => {
  const matches = matchesPathPattern(['/outlet', '*.pdf$', '']);

  expect(['/outlet/a', '/a.pdf', '/a.pdf.html', '/'].map((path) => matches(at(path)))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

describe('for any rules and path', () => {
  const text = (alphabet: string) =>
    fc.string({ unit: fc.constantFrom(...alphabet.split('')), maxLength: 5 });
  const rules = fc.array(fc.record({ allow: fc.boolean(), start: text('ab/*'), ends: fc.boolean() }));
  const runs = { seed: 9309, numRuns: 1000 };

  const escaped = (plain: string, which: boolean[]) =>
    plain.replace(/./g, (character, index) =>
      which[index] ? Buffer.from(character).toString('hex').replace(/../g, '%$&') : character,
    );

  test('the answer is that of the longest matching rule', () => {
    fc.assert(
      fc.property(rules, text('ab/'), (drawn, path) => {
        const written = drawn.map(({ allow, start, ends }) => ({
          allow,
          pattern: `/${start}${ends ? '$' : ''}`,
        }));
        const [winner] = written
          .filter(({ pattern }) => new RegExp(`^${pattern.replaceAll('*', '.*')}`).test(`/${path}`))
          .toSorted((a, b) => b.pattern.length - a.pattern.length || Number(b.allow) - Number(a.allow));
        const lines = written.map(({ allow, pattern }) => `${allow ? 'Allow' : 'Disallow'}: ${pattern}`);

        expect(allows(forAll(...lines), `/${path}`)).toBe(winner?.allow ?? true);
      }),
      runs,
    );
  });

  test('no percent-encoding of the rule or of the path gets round it', () => {
    const which = fc.array(fc.boolean(), { minLength: 5, maxLength: 5 });

    fc.assert(
      fc.property(text("aZ7~_-ğłß[]|^'"), which, which, (word, inRule, inPath) => {
        const robots = forAll(`Disallow: /*-${escaped(word, inRule)}$`);

        expect(allows(robots, `/p-${escaped(word, inPath)}`)).toBe(false);
        expect(allows(robots, `/p?q=-${escaped(word, inPath)}`)).toBe(false);
      }),
      runs,
    );
  });

  test('no text makes it throw or gives an unusable delay', () => {
    const field = fc.constantFrom('User-agent: *', 'Disallow: /', 'Allow:', 'Crawl-delay:', '');
    const line = fc.tuple(field, fc.string({ unit: 'binary' })).map((parts) => parts.join(''));

    fc.assert(
      fc.property(fc.array(line), fc.webPath(), (lines, path) => {
        const robots = parseRobots(forAll(...lines), 'PriceBot');

        expect(typeof robots.allows(at(path))).toBe('boolean');
        expect(Number.isSafeInteger(robots.crawlDelayMs) && robots.crawlDelayMs >= 0).toBe(true);
      }),
      runs,
    );
  });
});
