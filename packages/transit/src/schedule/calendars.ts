import { countCell, dayCell } from './cells.ts';
import type { Service } from './schedule.ts';
import { type TableReader, detached } from './table.ts';

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

export async function readServices(reader: TableReader): Promise<Map<string, Service>> {
  const services = new Map<string, Service>();

  function named(id: string): Service {
    if (!services.has(id))
      services.set(detached(id), { weekdays: 0, from: 0, to: 0, added: [], removed: [] });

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
      named(id)[countCell(reader, kind) === 1 ? 'added' : 'removed'].push(dayCell(reader, date));
    },
  );

  return services;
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

  await reader.read(
    { file: 'feed_info.txt', required: [], optional: ['feed_start_date'], mayBeMissing: true, maxRows: 1e4 },
    ([from = '']) => (startsOn = Math.max(startsOn, dayCell(reader, from))),
  );

  return { startsOn, endsOn };
}
