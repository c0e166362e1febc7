import { DAY } from '@mannerly/platform';
import { CLICK_DAYS, MOST_EXCLUDED, RECORD_DAYS, UNPROVED_KEPT_MS, UPLOAD_LIMITS } from '@mannerly/merchants';
import { figuresIn } from '../bot/figures.ts';

/** Numbers, times and our limits, written out in one language. The server knows no visitor's zone, so times are in UTC. */
export function formatsIn(language: string) {
  const numbers = new Intl.NumberFormat(language);
  const times = new Intl.DateTimeFormat(language, {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone: 'UTC',
  });
  const number = (value: number) => numbers.format(value);
  const megabytes = (bytes: number) => `${number(Number((bytes / 2 ** 20).toFixed(2)))} MB`;
  const { obeyWithin, robotsMaxAge } = figuresIn(language);

  return {
    number,
    megabytes,
    time: (time: Date) => `${times.format(time)} UTC`,
    day: (day: string) =>
      new Date(day).toLocaleDateString(language, { dateStyle: 'medium', timeZone: 'UTC' }),
    share: (share: number) => share.toLocaleString(language, { style: 'percent' }),
    price: ({ price, currency }: { price: string | null; currency: string | null }) =>
      price && currency ? Number(price).toLocaleString(language, { style: 'currency', currency }) : '–',

    obeyWithin,
    robotsMaxAge,
    uploadSize: megabytes(UPLOAD_LIMITS.bytes),
    unpackedSize: megabytes(UPLOAD_LIMITS.unpackedBytes),
    unprovedDays: UNPROVED_KEPT_MS / DAY,
    clickDays: CLICK_DAYS,
    recordDays: RECORD_DAYS,
    mostExcluded: MOST_EXCLUDED,
  };
}

export type Formats = ReturnType<typeof formatsIn>;
