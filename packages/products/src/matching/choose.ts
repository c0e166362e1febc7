import { type Verdict, conflictOf, weigh } from './match.ts';
import { PART_OR_ACCESSORY } from './objections.ts';
import type { Profile } from './profile.ts';
import { SCALES, type Scales } from './scales.ts';

export interface Member {
  id: number;
  /** Names the store, and the seller if the store is a marketplace. */
  seller: string;
  profile: Profile;
}

export interface Candidate {
  productId: number;
  members: Member[];
}

/** A product, and how the offer compares with the likest of its members. */
export interface Choice extends Candidate, Verdict {
  likest: Member;
}

/** From this chance on, a match that is not made is worth the operator's look. */
const NEAR = 0.4;
/** Weighing is slow, so it is spent on a few candidates that have a fair share of words in common. */
const MOST_WEIGHED = 2;
const LEAST_OVERLAP = 0.34;

const shareBarcode = (a: Profile, b: Profile) => a.barcode !== null && a.barcode === b.barcode;
const shareWording = (a: Profile, b: Profile) => a.wording === b.wording;

/** The first member of each description. Copies share their array of words, and compare alike. */
function withoutCopies(members: Member[]): Member[] {
  const firsts: Member[] = [];
  for (const member of members)
    if (!firsts.some(({ profile }) => profile.words === member.profile.words)) firsts.push(member);

  return firsts;
}

/** Whether the offer could join these members at all. */
function isCompatible(offer: Member, { members }: Candidate): boolean {
  // What one seller lists twice under the same barcode and title is one thing; anything else is two variants.
  const isTwin = ({ profile }: Member) =>
    shareBarcode(offer.profile, profile) && shareWording(offer.profile, profile);

  return (
    members.every((member) => member.seller !== offer.seller || isTwin(member)) &&
    // A vague title must not become the bridge between two variants.
    withoutCopies(members).every((member) => !conflictOf(offer.profile, member.profile))
  );
}

const byLikeness = (a: Choice, b: Choice) => Number(b.same) - Number(a.same) || b.chance - a.chance;

function judge({ profile }: Member, { productId, members }: Candidate, scales: Scales): Choice | null {
  const coded = members.find((member) => shareBarcode(profile, member.profile));
  const choices = (coded ? [coded] : withoutCopies(members)).map((likest) =>
    Object.assign(weigh(profile, likest.profile, scales), { productId, members, likest }),
  );

  // Nor may a vague title become the bridge between a part and its machine.
  return choices.some(({ reason }) => reason === PART_OR_ACCESSORY) ? null : choices.sort(byLikeness)[0]!;
}

/** A quick guess at likeness: the share of words in common, after any model number. */
function overlap(a: Profile, b: Profile): number {
  const shared = a.words.filter((word) => b.words.includes(word)).length;
  const shareCode = a.codes.some((code) =>
    b.codes.some((other) => code.includes(other) || other.includes(code)),
  );

  return Number(shareCode) + shared / (Math.min(a.words.length, b.words.length) + 1);
}

/** Weighs the most promising of the candidates, and gives them the likest first. */
function ranked(offer: Member, candidates: Candidate[], scales: Scales, leastOverlap = 0): Choice[] {
  const choices: Choice[] = [];
  const promising = candidates
    .map((candidate) => ({
      candidate,
      promise: Math.max(
        ...withoutCopies(candidate.members).map(({ profile }) => overlap(offer.profile, profile)),
      ),
    }))
    .filter(({ promise }) => promise >= leastOverlap)
    .sort((a, b) => b.promise - a.promise || a.candidate.productId - b.candidate.productId);
  let weighed = 0;

  for (const { candidate } of promising) {
    if (!isCompatible(offer, candidate)) continue;

    const choice = judge(offer, candidate, scales);
    if (choice) choices.push(choice);
    // A match is worth more looking, for a rival.
    if (++weighed >= MOST_WEIGHED && !choices.some(({ same }) => same)) break;
  }

  return choices.sort(byLikeness);
}

/** Whether two products that both fit an offer cannot be one themselves. */
function areRivals(a: Candidate, b: Candidate): boolean {
  return a.members.some((ours) =>
    b.members.some((theirs) => ours.seller === theirs.seller || conflictOf(ours.profile, theirs.profile)),
  );
}

/**
 * The product that an offer belongs to. If `same` is false it is only a near match: not alike enough, or one of two
 * different products that fit. Null if none comes near.
 */
export function chooseProduct(offer: Member, candidates: Candidate[], scales = SCALES): Choice | null {
  // The same barcode, or else the very same words, single one variant out among others that would fit.
  for (const share of [shareBarcode, shareWording]) {
    const sharing = candidates.filter(({ members }) =>
      members.some(({ profile }) => share(offer.profile, profile)),
    );
    const exact = sharing.length > 0 ? ranked(offer, sharing, scales)[0] : null;
    if (exact?.same) return exact;
  }

  const [best, ...others] = ranked(offer, candidates, scales, LEAST_OVERLAP);
  if (!best || best.chance < NEAR) return null;

  return others.some((other) => other.same && areRivals(best, other)) ? { ...best, same: false } : best;
}
