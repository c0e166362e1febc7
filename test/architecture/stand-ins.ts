import { COLUMN_NAMES } from '../../packages/products/src/storage/offers.ts';

/** Typical texts, by file and expression, for the few pieces of SQL that are only known while running. */
export const STAND_INS = {
  'packages/products/src/storage/offers.ts: COLUMNS': COLUMN_NAMES.join(', '),
  'packages/products/src/storage/offers.ts: NEW_VALUES': COLUMN_NAMES.map((name) => `excluded.${name}`).join(
    ', ',
  ),
  'packages/fetcher/src/storage/leases.ts: statement': 'UPDATE feeds SET due_at = now()',
  "packages/transit/src/storage/arrivals.ts: isoDate(day).replaceAll('-', '')": '20270301',
  'packages/transit/src/storage/arrivals.ts: isoDate(day)': '2027-03-01',
};
