import { unpackBytes } from '@mannerly/net/body';
import { decodeText } from '@mannerly/net/text';
import { parseRobots } from '@mannerly/robots/rules';
import { parseUrl, withInput } from '../input.ts';
import { print, say } from '../output.ts';

const LIMITS = { maxBytes: 16 * 2 ** 20, timeoutMs: 20_000 };

export async function inspectRobots(fileOrUrl: string, agent: string, urls: string[]): Promise<void> {
  // Only the path counts, so a bare one will do.
  const parsed = urls.map((url) => parseUrl(url.startsWith('/') || url === '' ? `http://host${url}` : url));

  const text = await withInput(fileOrUrl, { kind: 'crawl', limits: LIMITS }, async ({ body }) =>
    decodeText(await unpackBytes(body, LIMITS.maxBytes)),
  );
  const rules = parseRobots(text, agent);
  if (!/user.?agent/i.test(text))
    say('It has no User-agent line, so it forbids nothing. Is it a robots.txt?');

  await print(
    urls.map((url, index) => ({ url, allowed: rules.allows(parsed[index]!) })),
    { columns: ['url', 'allowed'] },
  );
}
