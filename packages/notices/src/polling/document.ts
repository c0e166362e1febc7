import type { Env } from '@mannerly/platform';
import type { Changed } from '@mannerly/fetcher';
import { unpackBytes } from '@mannerly/net';
import { echoRemover, publicUrl } from '@mannerly/polling';
import { DOWNLOAD } from '../limits.ts';
import type { Document } from '../reading/entry.ts';
import { kindOf } from '../reading/list.ts';
import { type KeptBack, possibleKeys } from './page-address.ts';

export async function documentOf({ body, url, contentType }: Changed): Promise<Document> {
  return { bytes: await unpackBytes(body, DOWNLOAD.maxBytes), url: url.href, contentType };
}

/** A source's own feed or page. Its settings may hold a key, so no link is built on the address that was asked for. */
export async function listDocumentOf(
  fetched: Changed,
  written: { url: string; headers?: Record<string, string> | undefined; link?: string | undefined },
  env: Env,
): Promise<Document & { keptBack?: KeptBack }> {
  const { bytes, contentType } = await documentOf(fetched);
  const withoutEchoes = echoRemover(written.url, written.headers ?? {}, env);

  const document = {
    bytes: Buffer.from(withoutEchoes(bytes.toString('latin1')), 'latin1'),
    // Once it is filled in, a reference looks like any other word.
    url: publicUrl(written.url.includes('${') ? written.url : fetched.url.href),
    askedAs: withoutEchoes(fetched.url.href),
    contentType,
  };

  const words = kindOf(document) === 'page' ? possibleKeys(document, written.link) : [];
  if (words.length === 0) return { ...document, url: written.link ?? document.url };

  const address = new URL(written.link ?? '/', document.url).href;

  return { ...document, url: address, keptBack: { words, address } };
}
