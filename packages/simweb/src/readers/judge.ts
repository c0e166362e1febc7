import type { ReaderCheck } from './check.ts';
import { chartsWhatWasSeen } from './history.ts';
import { filtersByAudience, ownsUpToSilence, showsNoticesAsTheyStand } from './notice-lists.ts';
import { pushesNewsToThoseConcerned, tellsWebhooksEveryChange } from './notice-messages.ts';
import { appliesCorrections, reportsEachSweep } from './operator.ts';
import { alertsOnlyToRealPrices, alertsToEachNewLow, picksAPayableBest, showsRealPrices } from './prices.ts';
import { keepsToFivePushes } from './push-limit.ts';
import type { Received } from './received.ts';
import { doesWhatItConfirms, firesATargetOnce, speaksTheirLanguage } from './requests.ts';
import type { Truth } from './truth.ts';

const CHECKS: ReaderCheck[] = [
  reportsEachSweep,
  showsRealPrices,
  alertsOnlyToRealPrices,
  showsNoticesAsTheyStand,
  pushesNewsToThoseConcerned,
  tellsWebhooksEveryChange,
  keepsToFivePushes,
  filtersByAudience,
  ownsUpToSilence,
  picksAPayableBest,
  alertsToEachNewLow,
  chartsWhatWasSeen,
  doesWhatItConfirms,
  firesATargetOnce,
  speaksTheirLanguage,
  appliesCorrections,
];

/** Sets what shoppers and riders were told against what happened, by promises 25 to 33. Empty if none was broken. */
export function brokenPromisesToReaders(truth: Truth, received: Received): string[] {
  return CHECKS.flatMap((check) => [...check(truth, received)])
    .toSorted(([one], [other]) => one - other)
    .map(([promise, fault]) => `promise ${promise}: ${fault}`);
}
