import { BOTS, type Bot, CONDUCT, type Identity, VERSION } from '@mannerly/config';
import { type Queryable, readValue, writeValue } from '@mannerly/db';

export type BotNames = Partial<Record<Bot, { name?: string; version?: string }>>;

export async function renameBots(db: Queryable, names: BotNames): Promise<void> {
  await writeValue(db, 'bots', names);
}

export async function readIdentities(db: Queryable): Promise<Record<Bot, Identity>> {
  const names = await readValue<BotNames>(db, 'bots');
  const identities = BOTS.map((bot) => {
    const { name, purpose } = CONDUCT[bot];

    return [bot, { name, version: VERSION, purpose, ...names?.[bot] }];
  });

  return Object.fromEntries(identities) as Record<Bot, Identity>;
}
