import { InputError, after } from '@mannerly/platform';
import { type Platform, findSource } from '@mannerly/polling';
import { duration } from '@mannerly/sources';
import * as z from 'zod';
import type { ExportOptions } from './commands/groups.ts';
import { type Layout, print } from './output.ts';
import { withPlatform } from './with-platform.ts';

const isoTime = z.union([
  z.iso.date(),
  z.iso.datetime({ offset: true, local: true }),
  z.iso.datetime({ offset: true, precision: -1 }),
]);

/** An ISO 8601 date or time, in UTC unless it says otherwise, or an age such as `24h`. */
export function parseSince(text: string, now: Date): Date {
  const age = duration(text);
  if (age !== null) return after(now, -age);

  const time = text.trim().toUpperCase().replace(' ', 'T');
  if (!isoTime.safeParse(time).success) {
    throw new InputError(
      `--since "${text}" is not a time. Write it like 2027-01-31, 2027-01-31T14:00:00+01:00 or 24h.`,
    );
  }

  return new Date(/T[\d:.]+$/.test(time) ? `${time}Z` : time);
}

/** The whole of an `export` command, given how to read its records. */
export async function exportRecords<Row extends object>(
  options: ExportOptions,
  layout: Required<Omit<Layout<Row>, 'format'>>,
  read: (platform: Platform, filter: { since?: Date; source?: string }) => AsyncIterable<Row | Row[]>,
): Promise<void> {
  const { format, source } = options;
  const since = options.since === undefined ? undefined : parseSince(options.since, new Date());

  await withPlatform(async (platform) => {
    if (source !== undefined && !(await findSource(platform.db, source))) {
      throw new InputError(`There is no source "${source}". \`mannerly status\` lists them.`);
    }

    await print(read(platform, { since, source }), { ...layout, format });
  });
}
