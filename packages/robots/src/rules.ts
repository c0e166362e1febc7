import { FOREVER } from '@mannerly/platform/clock';
import { type PathRule, allowedBy } from './path-rules.ts';

export { matchesPathPattern } from './path-rules.ts';

/** What one robots.txt says to one bot. */
export interface RobotsRules {
  /** Looks at the path and the query only. */
  allows: (url: URL) => boolean;
  /** Zero when none is asked for. */
  crawlDelayMs: number;
  /** As written, so possibly relative. */
  sitemaps: string[];
}

/** RFC 9309 asks for at least this much to be read. The rest of a file is ignored. */
export const MAX_ROBOTS_BYTES = 512 * 1024;

interface Group {
  rules: PathRule[];
  delayMs: number;
}

type Field = 'agent' | 'allow' | 'disallow' | 'delay' | 'sitemap';

/** Without hyphens and spaces. A misspelt prohibition is still the owner's wish. */
const FIELDS = new Map<string, Field>([
  ['useragent', 'agent'],
  ['allow', 'allow'],
  ['disallow', 'disallow'],
  ['dissallow', 'disallow'],
  ['dissalow', 'disallow'],
  ['disalow', 'disallow'],
  ['diasllow', 'disallow'],
  ['disallaw', 'disallow'],
  ['crawldelay', 'delay'],
  ['sitemap', 'sitemap'],
]);

const WITH_COLON = /^([a-z][a-z \t_-]{0,30}):(.*)$/is;
const WITHOUT_COLON = /^([a-z-]+)[ \t]+(\S+)$/i;

function* records(text: string): Generator<{ field: Field; value: string }> {
  // A byte-order mark that was cut short decodes as the replacement character.
  const lines = text
    .slice(0, MAX_ROBOTS_BYTES)
    .replace(/^[\uFEFF\uFFFD]+/, '')
    .split(/[\r\n]+/);

  for (const line of lines) {
    const content = line.replace(/^[ \t]+|#.*/gs, '').trimEnd();
    const [, name = '', value = ''] = WITH_COLON.exec(content) ?? WITHOUT_COLON.exec(content) ?? [];
    const field = FIELDS.get(name.toLowerCase().replace(/[^a-z]/g, ''));

    if (field) yield { field, value: value.trim() };
  }
}

/** `Foo/1.2` and `Foo Bar` both name `foo`. */
function productToken(value: string): string | undefined {
  return /^(\*(?!\S)|[a-z_-]+)/.exec(value.toLowerCase())?.[0];
}

function delayMs(value: string): number {
  const seconds = parseFloat(value.replace(',', '.'));

  return /^[\d.,+]/.test(value) && seconds > 0 ? Math.min(Math.ceil(seconds * 1000), FOREVER) : 0;
}

/** Reads the groups that name `agent`, or else those for `*`. */
export function parseRobots(text: string, agent: string): RobotsRules {
  const name = agent.toLowerCase();
  const groups = new Map<string, Group>();
  const sitemaps = new Set<string>();
  const addressed = new Set<Group>();
  let rulesBegun = false;

  for (const { field, value } of records(text)) {
    if (field === 'agent') {
      // Only a rule ends a run of agent lines; a Crawl-delay or a Sitemap between two does not.
      if (rulesBegun) addressed.clear();
      rulesBegun = false;

      const token = productToken(value);
      if (token !== name && token !== '*') continue;

      const group = groups.get(token) ?? { rules: [], delayMs: 0 };
      groups.set(token, group);
      addressed.add(group);
    } else if (field === 'sitemap') {
      if (value) sitemaps.add(value);
    } else if (field === 'delay') {
      for (const group of addressed) group.delayMs = Math.max(group.delayMs, delayMs(value));
    } else {
      rulesBegun = true;
      if (value)
        for (const group of addressed) group.rules.push({ allow: field === 'allow', pattern: value });
    }
  }

  const ours = groups.get(name) ?? groups.get('*');
  const allows = allowedBy(ours?.rules ?? []);

  return {
    allows: (url) => (url.pathname === '/robots.txt' && !url.search) || allows(url),
    crawlDelayMs: ours?.delayMs ?? 0,
    sitemaps: [...sitemaps],
  };
}
