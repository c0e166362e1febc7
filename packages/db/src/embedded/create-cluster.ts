import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { WINDOWS } from './folder.ts';

/** A path and its bytes in base64, or null for a folder. A folder comes before what is in it. */
type Entry = [path: string, content: string | null];

function flushFolder(path: string): void {
  if (WINDOWS) return;

  const folder = openSync(path, 'r');
  fsyncSync(folder);
  closeSync(folder);
}

/**
 * Unpacks the empty cluster that the build made, which spares each first start the seconds and the
 * memory of `initdb`. It moves into place whole, so a kill leaves either all of it or none.
 */
export function createCluster(folder: string, archive: URL): void {
  const entries = JSON.parse(gunzipSync(readFileSync(archive)).toString()) as Entry[];
  const draft = `${folder}.new`;

  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft);

  for (const [path, content] of entries) {
    if (content === null) mkdirSync(join(draft, path));
    else writeFileSync(join(draft, path), content, { encoding: 'base64', flush: true });
  }

  for (const [path, content] of entries) if (content === null) flushFolder(join(draft, path));
  flushFolder(draft);
  renameSync(draft, folder);
  flushFolder(dirname(folder));
}
