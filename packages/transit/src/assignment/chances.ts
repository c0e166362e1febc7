const ROUNDS = 15;

export interface Chooser {
  options: { key: string; weight: number }[];
  /** The weight of taking none of them. */
  none: number;
}

/**
 * The chance of each vehicle's each option, given that no two vehicles run one trip. This is belief propagation, after
 * Williams and Lau, "Approximate evaluation of marginal association probabilities with belief propagation" (2014).
 */
export function chancesOf(choosers: Chooser[]): number[][] {
  const trips = new Map<string, { claimed: number }>();
  const tripOf = (key: string) => trips.get(key) ?? trips.set(key, { claimed: 0 }).get(key)!;
  const vehicles = choosers.map(({ options, none }) => ({
    none,
    total: none,
    // `left` is what the other vehicles' claims on the trip leave of its weight.
    bids: options.map(({ key, weight }) => ({ trip: tripOf(key), weight, left: weight, claim: 0 })),
  }));

  for (let round = 0; round < (choosers.length > 1 ? ROUNDS : 1); round++) {
    for (const trip of trips.values()) trip.claimed = 0;
    for (const { bids } of vehicles) for (const { trip, claim } of bids) trip.claimed += claim;

    for (const vehicle of vehicles) {
      const { bids, none } = vehicle;
      vehicle.total = none;

      for (const bid of bids) {
        bid.left = bid.weight / (1 + Math.max(0, bid.trip.claimed - bid.claim));
        vehicle.total += bid.left;
      }
      for (const bid of bids) bid.claim = bid.weight / Math.max(none, vehicle.total - bid.left);
    }
  }

  return vehicles.map(({ bids, total }) => bids.map(({ left }) => left / total));
}
