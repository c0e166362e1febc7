import { DAY, HOUR, after } from '@mannerly/platform/clock';

/** A stored version of one source's schedule. A later import has a higher id. */
export interface Version {
  id: number;
  ready: boolean;
  importedAt: Date;
  startsAt: Date;
}

/** Of ready versions listed newest first: the newest that has begun, or else the newest of those to come. */
export function currentVersion<Each extends Pick<Version, 'startsAt'>>(
  versions: Each[],
  now: Date,
): Each | undefined {
  return versions.find(({ startsAt }) => startsAt <= now) ?? versions[0];
}

/** A replaced version is needed while trips that began under it may be running, and a half-written one while its import may be. */
export function isObsolete(version: Version, all: Version[], now: Date): boolean {
  if (!version.ready) return version.importedAt < after(now, -6 * HOUR);

  const dayAgo = after(now, -DAY);
  const replacingBy = (time: Date) =>
    all.filter(
      ({ id, ready, startsAt }) =>
        id > version.id && ready && (startsAt <= time || startsAt <= version.startsAt),
    );

  return replacingBy(now).length >= 2 || replacingBy(dayAgo).some(({ importedAt }) => importedAt < dayAgo);
}
