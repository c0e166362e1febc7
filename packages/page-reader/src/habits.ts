/** How many of a store's pages have shown each habit, such as a way of writing numbers. It is plain JSON. */
export type StoreHabits = Record<string, number>;

/** Past this count all are halved, so that a store which changes its ways is soon believed. */
const MOST_COUNTED = 64;

/** What is known of a store once some more of its pages have been read. */
export function addHabits(known: StoreHabits | null | undefined, pages: StoreHabits[]): StoreHabits {
  const sum = { ...known };

  for (const [habit, count] of pages.flatMap((page) => Object.entries(page))) {
    sum[habit] = (sum[habit] ?? 0) + count;
    if (sum[habit] > MOST_COUNTED)
      for (const [name, old] of Object.entries(sum)) sum[name] = Math.ceil(old / 2);
  }

  return sum;
}
