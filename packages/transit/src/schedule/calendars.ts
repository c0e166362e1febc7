import { groupBy } from '@mannerly/platform/group-by';
import { countCell, dayCell } from './cells.ts';
import { looseId } from './references.ts';
import type { Service } from './schedule.ts';
import { type TableReader, detached } from './table.ts';

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const EXCEPTIONS: Record<number, 'added' | 'removed'> = { 1: 'added', 2: 'removed' };

export function noDays(): Service {
  return { weekdays: 0, from: 0, to: 0, added: [], removed: [] };
}

export async function readServices(reader: TableReader): Promise<Map<string, Service>> {
  const services = new Map<string, Service>();

  function named(id: string): Service {
    if (!services.has(id)) services.set(detached(id), noDays());

    return services.get(id)!;
  }

  await reader.read(
    {
      file: 'calendar.txt',
      required: ['service_id', 'start_date', 'end_date', ...WEEKDAYS],
      mayBeMissing: true,
      maxRows: 1e6,
    },
    ([id = '', from = '', to = '', ...flags]) => {
      if (services.has(id)) return reader.warn('a repeated service_id was left out', id);

      Object.assign(named(id), {
        from: dayCell(reader, from),
        to: dayCell(reader, to),
        weekdays: flags.reduce(
          (bits, flag, day) => (countCell(reader, flag || '0') ? bits | (1 << day) : bits),
          0,
        ),
      });
    },
  );

  await reader.read(
    {
      file: 'calendar_dates.txt',
      required: ['service_id', 'date', 'exception_type'],
      mayBeMissing: true,
      maxRows: 2e7,
    },
    ([id = '', date = '', kind = '']) => {
      const list = EXCEPTIONS[countCell(reader, kind)];
      if (!list) return reader.warn('an exception_type other than 1 or 2 was left out', kind);

      named(id)[list].push(dayCell(reader, date));
    },
  );

  const running = new Set(
    [...services].flatMap(([id, { to, added }]) => (to > 0 || added.length > 0 ? looseId(id) : [])),
  );
  for (const [id, { removed }] of services)
    if (removed.length > 0 && !running.has(looseId(id)))
      reader.warn('days are taken away from a service_id that has none', id);

  return services;
}

/**
 * calendar_dates.txt may spell a service in another way than calendar.txt, which by the specification makes two.
 * They are one if trips use a single spelling and the dates take days away, which only a calendar can have given.
 */
export function joinRespelt(
  reader: TableReader,
  services: Map<string, Service>,
  used: Map<string, unknown>,
): void {
  for (const spellings of groupBy([...services.keys()], looseId).values()) {
    const [id, ...alsoUsed] = spellings.filter((spelling) => used.has(spelling));
    if (spellings.length === 1 || id === undefined || alsoUsed.length > 0) continue;

    const all = spellings.map((spelling) => services.get(spelling)!);
    const [regular, ...alsoRegular] = all.filter(({ to }) => to > 0);
    const takesDaysAway = all.some((service) => service !== regular && service.removed.length > 0);

    if (regular && alsoRegular.length === 0 && takesDaysAway) {
      const [added, removed] = [all.flatMap((each) => each.added), all.flatMap((each) => each.removed)];

      services.set(id, { ...regular, added, removed });
      reader.warn('the calendars spell a service_id in several ways, which were taken for one', id);
    } else {
      reader.warn(
        'the calendars also have a service_id in another letter case or with other zeros, whose days these trips do not get',
        id,
      );
    }
  }
}

/** The days that the services cover, narrowed to those that feed_info.txt vouches for. */
export async function readSpan(reader: TableReader, services: Service[]) {
  let startsOn = Infinity;
  let endsOn = 0;

  for (const { weekdays, from, to, added } of services) {
    for (const day of weekdays ? [from, to, ...added] : added) {
      startsOn = Math.min(startsOn, day);
      endsOn = Math.max(endsOn, day);
    }
  }

  let vouchedFrom: number | undefined;
  await reader.read(
    { file: 'feed_info.txt', required: [], optional: ['feed_start_date'], mayBeMissing: true, maxRows: 1e4 },
    ([from = '']) => (vouchedFrom ??= dayCell(reader, from)),
  );

  return { startsOn: Math.max(startsOn, vouchedFrom ?? startsOn), endsOn };
}
