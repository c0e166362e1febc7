import { InputError } from '@mannerly/platform';
import { TooLargeError, decodeText, fileBody, unpackBytes } from '@mannerly/net';
import { SOURCE_KINDS } from '@mannerly/bots';
import { type SourcesFile, applySourcesFile, parseSourcesFile } from '@mannerly/sources';
import { print, say } from '../output.ts';
import { withPlatform } from '../with-platform.ts';

/** Room for some 20,000 sources. The YAML parser takes over a hundred times a file's size in memory. */
const MAX_BYTES = 2 * 2 ** 20;

export async function readSourcesFile(path: string): Promise<SourcesFile> {
  const body = await fileBody(path);
  const bytes = await unpackBytes(body, MAX_BYTES)
    .catch((error: unknown) => {
      throw error instanceof TooLargeError ? new InputError(`${path} is ${error.message}.`) : error;
    })
    .finally(() => body.close());

  return parseSourcesFile(decodeText(bytes), { name: path, kinds: SOURCE_KINDS, env: process.env });
}

export async function apply(path: string, { dryRun = false }): Promise<void> {
  const file = await readSourcesFile(path);
  const applied = await withPlatform((platform) => applySourcesFile(platform, file, { dryRun }));
  const changes = applied.filter(({ change }) => change !== 'unchanged' && change !== 'overridden').length;

  await print(applied, { columns: ['kind', 'id', 'change'] });
  say(`${changes} ${changes === 1 ? 'change' : 'changes'} ${dryRun ? 'would be made' : 'made'}.`);
}
