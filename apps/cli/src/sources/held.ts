import { SOURCE_KINDS } from '@mannerly/bots';
import { type Decision, decideHeld } from '@mannerly/sources';
import { say } from '../output.ts';
import { withPlatform } from '../with-platform.ts';

export async function decide(given: Decision): Promise<void> {
  const { reason } = await withPlatform(({ db, clock }) => decideHeld(db, SOURCE_KINDS, given, clock.now()));

  say(`${given.decision === 'accept' ? 'Accepted' : 'Refused'}: ${reason}`);
}
