import { BOTS, type Bot, CONDUCT, type Identity, VERSION } from '@mannerly/platform';
import { type Queryable, readValue, writeValue } from '@mannerly/db';

export type BotNames = Partial<Record<Bot, { name?: string; version?: string }>>;

export const BOT_NAMES_KEY = 'bots';

export async function renameBots(db: Queryable, names: BotNames): Promise<void> {
  await writeValue(db, BOT_NAMES_KEY, names);
}

export function identityOf(bot: Bot, names: BotNames | null): Identity {
  const { name, purpose } = CONDUCT[bot];

  return { name, version: VERSION, purpose, ...names?.[bot] };
}

export async function readIdentities(db: Queryable): Promise<Record<Bot, Identity>> {
  const names = await readValue<BotNames>(db, BOT_NAMES_KEY);
  const identities = BOTS.map((bot) => [bot, identityOf(bot, names)]);

  return Object.fromEntries(identities) as Record<Bot, Identity>;
}
