import { compare } from './match.ts';
import { variantObjection } from './objections.ts';
import type { Profile } from './profile.ts';

export interface Member {
  /** Names the store, and the seller if the store is a marketplace. */
  seller: string;
  profile: Profile;
}

export interface Candidate {
  productId: number;
  members: Member[];
}

export interface Choice {
  productId: number;
  reason: string;
  strength: number;
}

function conflicts(a: Profile, b: Profile): boolean {
  return (
    (a.barcode !== null && b.barcode !== null && a.barcode !== b.barcode) || variantObjection(a, b) !== null
  );
}

function judge(offer: Member, { productId, members }: Candidate): Choice | null {
  // What one seller lists twice under the same barcode and title is one thing; anything else is two variants.
  const isTwin = ({ profile }: Member) =>
    profile.barcode !== null &&
    profile.barcode === offer.profile.barcode &&
    profile.sequence.join() === offer.profile.sequence.join();
  if (members.some((member) => member.seller === offer.seller && !isTwin(member))) return null;

  // A vague title must not become the bridge between two variants.
  const profiles = [...new Set(members.map(({ profile }) => profile))];
  if (profiles.some((profile) => conflicts(offer.profile, profile))) return null;

  const verdicts = profiles.map((profile) => compare(offer.profile, profile));
  const best = verdicts.filter(({ same }) => same).sort((a, b) => b.strength - a.strength)[0];
  if (!best) return null;

  return { productId, reason: best.reason, strength: best.strength };
}

/** The product that an offer belongs to, or null if it matches none, or fits two different ones. */
export function chooseProduct(offer: Member, candidates: Candidate[]): Choice | null {
  const [best, ...others] = candidates
    .flatMap((candidate) => {
      const choice = judge(offer, candidate);

      return choice ? [{ choice, members: candidate.members }] : [];
    })
    .sort((a, b) => b.choice.strength - a.choice.strength || a.choice.productId - b.choice.productId);
  if (!best || best.choice.strength > 1) return best?.choice ?? null;

  const isRival = (members: Member[]) =>
    members.some((theirs) =>
      best.members.some((ours) => ours.seller === theirs.seller || conflicts(ours.profile, theirs.profile)),
    );

  return others.some(({ members }) => isRival(members)) ? null : best.choice;
}
