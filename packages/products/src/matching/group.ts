// Which offers are one product, as a function of the offers alone, so that the order of their arrival does not matter.
import { type Candidate, type Choice, type Member, chooseProduct } from './choose.ts';
import type { Profile } from './profile.ts';
import { type Scales, rememberingScales } from './scales.ts';

export interface Groupable extends Member {
  keys: number[];
  /** The same whenever the offer arrived, unlike its id. */
  identity: string;
  isWithdrawn: boolean;
}

export interface Group<Offer extends Member> extends Candidate {
  members: Offer[];
}

/** Groups looked at per key. It bounds the work that a common key can cause. */
const MOST_PER_KEY = 100;

function traitsStated({ traits: { colours, sizes, packs, amounts } }: Profile): number {
  return [colours, sizes, packs, ...Object.values(amounts)].filter((values) => values.length > 0).length;
}

/** Offers that say more come first, so that a vague one meets all the variants that it might be. */
function clearestFirst(a: Groupable, b: Groupable): number {
  return (
    Number(a.isWithdrawn) - Number(b.isWithdrawn) ||
    Number(b.profile.barcode !== null) - Number(a.profile.barcode !== null) ||
    traitsStated(b.profile) - traitsStated(a.profile) ||
    (a.identity < b.identity ? -1 : 1)
  );
}

const shareKey = (a: Groupable, b: Groupable) => a.keys.some((key) => b.keys.includes(key));

/** How two offers compare if there are no others, whichever is named first. Null if they are not even near. */
export function judgePair(a: Groupable, b: Groupable, scales: Scales): Choice | null {
  const [first, second] = clearestFirst(a, b) < 0 ? [a, b] : [b, a];

  return chooseProduct(second, [{ productId: 0, members: [first] }], scales);
}

/** An offer fits a group only through a member that it would match alone. So offers that match neither have no say. */
function fitOf(offer: Groupable, group: Group<Groupable>, scales: Scales): Choice | [] {
  const choice = chooseProduct(offer, [group], scales);
  const matches = (member: Groupable) =>
    shareKey(offer, member) && (member === choice?.likest || judgePair(offer, member, scales)?.same);

  return choice?.same && group.members.some(matches) ? choice : [];
}

/**
 * Places each of the `loose` offers in one of the `fixed` groups or in a new one. A group's `productId` is only its
 * place in the answer, where the fixed ones come first. `choices` has each offer that joined a group or nearly did.
 */
export function groupOffers<Offer extends Groupable>(loose: Offer[], fixed: Offer[][] = []) {
  const groups: Group<Offer>[] = [];
  const groupsByKey = new Map<number, Set<Group<Offer>>>();
  const choices = new Map<Offer, Choice>();
  const scales = rememberingScales();

  function add(offer: Offer, at: number) {
    const group = (groups[at] ??= { productId: at, members: [] });
    group.members.push(offer);

    for (const key of offer.keys) {
      const filed = groupsByKey.get(key) ?? new Set();
      if (filed.size < MOST_PER_KEY) groupsByKey.set(key, filed.add(group));
    }
  }

  for (const [at, members] of fixed.entries()) for (const offer of members) add(offer, at);

  for (const offer of loose.toSorted(clearestFirst)) {
    const near = new Set(offer.keys.flatMap((key) => [...(groupsByKey.get(key) ?? [])]));
    const fits = [...near].flatMap((group) => fitOf(offer, group, scales));
    const choice = fits.length > 1 ? chooseProduct(offer, fits, scales) : fits[0];

    if (choice) choices.set(offer, choice);
    add(offer, choice?.same ? choice.productId : groups.length);
  }

  return { groups, choices };
}
