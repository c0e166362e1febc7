import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';

const SETTINGS = {
  // Every client shares the one session, so BullMQ cannot set a path of its own.
  search_path: 'public,bullmq',
  timezone: 'UTC',
  // The default, fdatasync, does nothing in this build.
  wal_sync_method: 'fsync',
  shared_buffers: '64MB',
  min_wal_size: '32MB',
  max_wal_size: '128MB',
  log_min_messages: 'fatal',
};

const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
];

interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd: number }) => number };
}

/** As shipped, PGlite accepts Postgres's `fsync` calls and drops them. */
function passOnFsync(pglite: PGlite): void {
  const { NODEFS } = pglite.Module as unknown as { NODEFS: NodeFileSystem };

  NODEFS.stream_ops.fsync = ({ nfd }) => {
    fs.fsyncSync(nfd);
    return 0;
  };
}

/** Opens the cluster in `folder`. `onFatal` hears why Postgres gave up, if it does. */
export async function openEngine(folder: string, onFatal: (reason: string) => void): Promise<PGlite> {
  // PGlite would write a new cluster over what is left.
  if (!fs.existsSync(join(folder, 'PG_VERSION'))) throw new Error('its PG_VERSION file is missing');

  const pglite = await PGlite.create(folder, {
    extensions: { pg_trgm },
    startParams: START_PARAMS,
    onStderr(line) {
      const reason = /\b(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
      if (reason) onFatal(reason);

      return false;
    },
  });
  passOnFsync(pglite);

  return pglite;
}
