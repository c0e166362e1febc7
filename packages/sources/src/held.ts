import { InputError } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { findSource, heldChanges, lockHeld, refuseHeld, releaseHeld } from '@mannerly/polling';
import { type SourceKind, kindOf } from './kind.ts';

export interface Decision {
  id: string;
  /** May be left out when only one change is held. */
  aspect?: string | undefined;
  decision: 'accept' | 'refuse';
}

/** The operator's word on a held change. Accepted, it is a fact at once; refused, no number of reads confirms it. */
export function decideHeld(db: Db, kinds: SourceKind[], { id, aspect, decision }: Decision, now: Date) {
  return db.transaction(async (tx) => {
    await lockHeld(tx, id);

    const source = await findSource(tx, id);
    if (!source) throw new InputError(`There is no source "${id}".`);

    const all = await heldChanges(tx, { sourceIds: [id] });
    if (all.length === 0) throw new InputError(`Nothing is held for "${id}".`);

    const [held, another] = all.filter((each) => each.aspect === (aspect ?? each.aspect));
    if (!held || another)
      throw new InputError(
        `Name the held change that you mean: ${all.map((each) => each.aspect).join(', ')}.`,
      );

    if (decision === 'refuse') {
      await refuseHeld(tx, id, held.aspect);
    } else {
      const kind = kindOf(kinds, source);
      if (!kind.acceptHeld)
        throw new InputError('Only later reads can confirm a change at this kind of source.');

      await kind.acceptHeld(tx, source, held, now);
      await releaseHeld(tx, source, held.aspect, 'accepted', now);
    }

    return { aspect: held.aspect, reason: held.reason };
  });
}
