import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export interface SavedPage<Labels> {
  id: string;
  url: string | null;
  bytes: Buffer;
  labels: Labels;
  /** On one of the third of hosts that were set aside. docs/accuracy.md says how far they are still unseen. */
  heldOut: boolean;
}

function isHeldOut(url: string): boolean {
  const host = new URL(url).hostname.replace(/^www\./, '');

  return createHash('sha256').update(host).digest().readUInt32BE() % 3 === 0;
}

/** The pages that a set's labels.json lists. `fileOf` gives a page's path inside the set. */
export function savedPages<Labels extends { url?: string }>(
  folder: string,
  set: string,
  fileOf: (id: string, labels: Labels) => string,
): SavedPage<Labels>[] {
  const root = join(folder, 'product-pages', set);
  const all = JSON.parse(readFileSync(join(root, 'labels.json'), 'utf8')) as Record<string, Labels>;

  return Object.entries(all).map(([id, labels]) => ({
    id,
    url: labels.url ?? null,
    bytes: gunzipSync(readFileSync(join(root, fileOf(id, labels)))),
    labels,
    heldOut: labels.url !== undefined && isHeldOut(labels.url),
  }));
}
