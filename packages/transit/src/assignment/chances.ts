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
  let claims = choosers.map(({ options }) => options.map(() => 0));
  let chances = claims;

  for (let round = 0; round < (choosers.length > 1 ? ROUNDS : 1); round++) {
    const claimed = new Map<string, number>();
    for (const [chooser, { options }] of choosers.entries())
      for (const [option, { key }] of options.entries())
        claimed.set(key, (claimed.get(key) ?? 0) + claims[chooser]![option]!);

    chances = [];
    claims = choosers.map(({ options, none }, chooser) => {
      const left = options.map(
        ({ key, weight }, option) =>
          weight / (1 + Math.max(0, claimed.get(key)! - claims[chooser]![option]!)),
      );
      const total = left.reduce((sum, weight) => sum + weight, none);
      chances.push(left.map((weight) => weight / total));

      return options.map(({ weight }, option) => weight / Math.max(none, total - left[option]!));
    });
  }

  return chances;
}
