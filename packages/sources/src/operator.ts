import { type Db, type Queryable, readValue, valueOrCreate, writeValue } from '@mannerly/db';
import * as z from 'zod';
import { label } from './file/fields.ts';
import { withFileChanges } from './file/overrides.ts';
import { lockSourceList } from './list/save.ts';

/** Who runs the bots, as `/bot` tells site owners. */
export const operatorSchema = z.strictObject({
  name: label
    .optional()
    .describe('Who runs the bots. It also names the site, unless that has a name of its own.'),
  email: z
    .email('must be an e-mail address')
    .optional()
    .meta({ title: 'E-mail', description: 'Where site owners can write.' }),
  replyWithin: label.optional().describe('How soon they get an answer, such as 1 business day.'),
});

export type Operator = z.output<typeof operatorSchema>;

const IN_FORCE = 'operator';
const IN_FILE = 'operator in sources.yaml';

export async function readOperator(db: Queryable): Promise<Operator> {
  return (await readValue<Operator>(db, IN_FORCE)) ?? {};
}

/** Each value stands until it is set again, or until sources.yaml changes that same key. */
export function setOperator(db: Db, operator: Operator): Promise<void> {
  return db.transaction(async (tx) => {
    await lockSourceList(tx);

    const before = await readOperator(tx);
    await valueOrCreate(tx, IN_FILE, () => before);
    await writeValue(tx, IN_FORCE, operator);
  });
}

export async function applyOperator(tx: Queryable, inFile: Operator): Promise<void> {
  const stored = await readOperator(tx);
  const lastInFile = (await readValue<Operator>(tx, IN_FILE)) ?? stored;

  await writeValue(tx, IN_FORCE, withFileChanges(stored, lastInFile, inFile));
  await writeValue(tx, IN_FILE, inFile);
}
