import { InputError } from '@mannerly/platform/errors';
import { unpackBytes } from '@mannerly/net/body';
import { DOWNLOAD, type Inspection, type ReadingRules, inspectList } from '@mannerly/notices/inspect';
import { isUrl, parseUrl, withInput } from '../input.ts';
import { print, say } from '../output.ts';

export interface FeedOptions extends ReadingRules {
  page?: boolean;
  url?: string;
}

async function checked(given: ReadingRules): Promise<ReadingRules> {
  if (Object.keys(given).length === 0) return given;

  const { readingRules } = await import('@mannerly/notices/rules');
  const { data, error } = readingRules.safeParse(given);
  if (data) return data;

  const { path, message } = error.issues[0]!;
  throw new InputError(`--${String(path[0]).replace('timeZone', 'time-zone')} ${message}.`);
}

async function inspect(fileOrUrl: string, { page, url, ...given }: FeedOptions): Promise<Inspection> {
  const [kind, rules] = [page ? 'page' : 'feed', await checked(given)] as const;

  if (isUrl(fileOrUrl)) {
    parseUrl(fileOrUrl);
    const [{ withPlatform }, { previewNotices }] = await Promise.all([
      import('../with-platform.ts'),
      import('@mannerly/notices'),
    ]);

    return withPlatform((platform) => previewNotices(platform, { ...rules, kind, url: fileOrUrl }));
  }

  if (rules.body)
    throw new InputError('--body fetches entries’ own pages, so it needs a URL rather than a file.');
  const savedFrom = url === undefined ? null : parseUrl(url).href;

  return withInput(fileOrUrl, { kind: 'notices', limits: DOWNLOAD }, async ({ body }) =>
    inspectList({ bytes: await unpackBytes(body, DOWNLOAD.maxBytes), url: savedFrom }, rules, { kind }),
  );
}

export async function inspectFeed(fileOrUrl: string, options: FeedOptions): Promise<void> {
  const { kind, item, notices, warnings } = await inspect(fileOrUrl, options);

  await print(notices, { columns: ['status', 'lines', 'headline', 'text', 'publishedAt'] });

  if (notices.length === 0) say('It lists no notices.');
  else if (kind === 'page')
    say(item ? `Its entries match "${item}".` : 'It holds no list, so the page is one notice.');
  warnings.forEach(say);
}
