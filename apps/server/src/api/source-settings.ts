import { InputError } from '@mannerly/platform';
import { SOURCE_KINDS, previewSchema, withKeysHidden, withKeysRestored } from '@mannerly/bots';
import { type SourceEntry, createCopies, findSource } from '@mannerly/polling';
import {
  type Patch,
  addSource,
  changeSource,
  differingKeys,
  dropOverride,
  entryInFile,
  kindOf,
  parseEntry,
  patchedEntry,
} from '@mannerly/sources';
import type * as z from 'zod';
import { found } from '../http/errors.ts';
import type { Routes } from '../http/route.ts';
import { BY_ID, ONE_SOURCE, change, draft, overriding, source, sourceSettings } from './source-schemas.ts';
import { statusOf } from './sources.ts';

const { tags } = BY_ID;

/** Otherwise the admin token would be enough to have the database's password sent to any site. */
function refuseOwnSettings(entry: object): void {
  const ours = /\$\{((?:MANNERLY_|DATABASE_|REDIS_|POSTGRES_|PG)\w*)\}/.exec(JSON.stringify(entry));
  if (ours) throw new InputError(`A source may not use \${${ours[1]}}. Give its key a variable of its own.`);
}

/** Showing, previewing and saving a source's settings. */
export const sourceSettingRoutes: Routes = (api, platform) => {
  const { db, clock, log } = platform;
  const { env } = platform.settings;
  const copies = createCopies(clock);

  async function storedSource(id: string) {
    const stored = found(await findSource(db, id), 'source');

    return { stored, kind: kindOf(SOURCE_KINDS, stored) };
  }

  function readDraft(given: z.output<typeof draft>) {
    const kind = kindOf(SOURCE_KINDS, given);
    refuseOwnSettings(given.entry);

    return { kind, entry: parseEntry(kind, given.entry, env) };
  }

  async function readPatch(id: string, given: Patch) {
    const { stored, kind } = await storedSource(id);
    const patch = withKeysRestored(kind, stored.config, given);
    refuseOwnSettings(patch);

    return { stored, kind, patch };
  }

  function preview({ kind, entry }: { kind: (typeof SOURCE_KINDS)[number]; entry: SourceEntry }) {
    if (!kind.preview) throw new InputError('This kind of source has no preview.');

    return kind.preview(platform, entry, copies);
  }

  /** The source is saved by now, and its regular visits will read whatever this could not keep. */
  async function afterSaving(id: string) {
    const { stored, kind } = await storedSource(id);
    if (!stored.pausedBy) {
      await kind
        .keepPreviewed?.(platform, stored, copies)
        .catch((err: unknown) => log.warn({ err, source: id }, 'what a preview read was not kept'));
    }

    return statusOf(platform, id);
  }

  api.post(
    '/sources',
    { schema: { tags, summary: 'Add a source', body: draft, response: { 201: source } } },
    async ({ body }, reply) => {
      const { id } = await addSource(db, { ...readDraft(body), origin: 'api' }, clock.now());

      return reply.code(201).send(await afterSaving(id));
    },
  );

  api.post(
    '/previews',
    {
      schema: {
        tags,
        summary: 'What would be read from a source, without adding it',
        body: draft,
        response: { 200: previewSchema },
      },
    },
    ({ body }) => preview(readDraft(body)),
  );

  api.post(
    '/sources/:id/previews',
    {
      schema: {
        ...BY_ID,
        summary: 'What would be read after a change, without making it',
        body: change,
        response: { 200: previewSchema },
      },
    },
    async ({ params, body }) => {
      const { stored, kind, patch } = await readPatch(params.id, body.entry);

      return preview({ kind, entry: patchedEntry(kind, stored, patch, env) });
    },
  );

  api.get(
    '/sources/:id/settings',
    {
      schema: {
        ...BY_ID,
        summary: 'A source’s settings, without its keys',
        response: { 200: sourceSettings },
      },
    },
    async ({ params: { id } }) => {
      const { stored, kind } = await storedSource(id);
      const entry = withKeysHidden(kind, stored.config);
      const inFile = await entryInFile(db, id);

      return {
        entry,
        overridden: inFile ? differingKeys(inFile.entry, stored.config) : [],
        fix: kind.fixFor?.(await statusOf(platform, id), { ...entry, id }) ?? null,
        upload: kind.upload?.isFor(stored.config) ? kind.upload.label : null,
      };
    },
  );

  api.patch(
    '/sources/:id',
    { schema: { ...ONE_SOURCE, summary: 'Change a source', querystring: overriding, body: change } },
    async ({ params: { id }, query, body }) => {
      const { patch } = await readPatch(id, body.entry);
      await changeSource(db, { kinds: SOURCE_KINDS, id, patch, env, ...query }, clock.now());

      return afterSaving(id);
    },
  );

  api.delete(
    '/sources/:id/override',
    { schema: { ...ONE_SOURCE, summary: 'Make a changed or removed source match sources.yaml again' } },
    async ({ params: { id } }) => {
      await dropOverride(db, SOURCE_KINDS, id, clock.now());

      return afterSaving(id);
    },
  );
};
