import { InputError } from '@mannerly/platform/errors';
import { type Body, fileBody } from '@mannerly/net/body';
import type { OneRead } from '@mannerly/polling';

export interface Input {
  body: Body;
  /** Where it came from, after redirects. Null for a file. */
  url: string | null;
  contentType: string | null;
}

export function isUrl(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

export function parseUrl(text: string): URL {
  const url = isUrl(text) ? URL.parse(text) : null;
  if (!url)
    throw new InputError(`"${text}" is not a web address. Write it like https://www.example.org/path.`);

  return url;
}

/** Opens what `inspect` was given. A file needs no database; a URL goes through the fetcher and its stored state. */
export async function withInput<T>(
  fileOrUrl: string,
  fetching: Omit<OneRead, 'url'>,
  use: (input: Input) => Promise<T>,
): Promise<T> {
  async function named(input: Input, name: string): Promise<T> {
    try {
      return await use(input);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
    }
  }

  if (!isUrl(fileOrUrl)) {
    const body = await fileBody(fileOrUrl);

    return named({ body, url: null, contentType: null }, fileOrUrl).finally(() => body.close());
  }

  parseUrl(fileOrUrl);
  const [{ withPlatform }, { fetchOnce, shownUrl }] = await Promise.all([
    import('./with-platform.ts'),
    import('@mannerly/polling'),
  ]);

  return withPlatform((platform) =>
    fetchOnce(platform, { ...fetching, url: fileOrUrl }, ({ body, url, contentType }) =>
      named({ body, url: url.href, contentType }, shownUrl(fileOrUrl)),
    ),
  );
}
