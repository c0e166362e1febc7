import type { Random } from '../transit/motion.ts';
import type { Truth } from '../readers/truth.ts';

/** What every source of a simulated week shares. */
export interface Setting {
  now: () => Date;
  random: Random;
  truth: Truth;
}

/** Something that befalls a source. It changes the source, then yields how many milliseconds pass before it goes on. */
export type Episode = Generator<number, void, void>;

export function shuffled<T>(items: T[], random: Random): T[] {
  return items
    .map((item) => ({ item, rank: random() }))
    .toSorted((one, other) => one.rank - other.rank)
    .map(({ item }) => item);
}

export const oneOf = <T>(items: readonly T[], random: Random): T =>
  items[Math.floor(random() * items.length)]!;

/** Both ends included. */
export const between = (least: number, most: number, random: Random) =>
  least + Math.floor(random() * (most - least + 1));

/** Plays each list's episodes in turn, and the lists side by side. Call the result as time passes, until it says false. */
export function play(lists: Episode[][], now: () => Date): () => boolean {
  const players = lists.map((episodes) => ({ left: [...episodes], dueAt: 0 }));

  return () => {
    for (const player of players) {
      while (player.left[0] && player.dueAt <= now().getTime()) {
        const step = player.left[0].next();

        if (step.done) player.left.shift();
        else player.dueAt = now().getTime() + step.value;
      }
    }

    return players.some(({ left }) => left.length > 0);
  };
}
