const HUNDREDTHS = 100;

/** A mean of the seconds spent driving to a stop and standing at it, and how many vehicles it rests on. */
export interface Times {
  run: number;
  dwell: number;
  weight: number;
}

/** The same in whole hundredths, as a feed's state keeps them. It has thousands, and V8 allocates each fraction apart. */
export interface KeptTimes {
  runHundredths: number;
  dwellHundredths: number;
  weightHundredths: number;
}

export function keep({ run, dwell, weight }: Times): KeptTimes {
  return {
    runHundredths: Math.round(run * HUNDREDTHS),
    dwellHundredths: Math.round(dwell * HUNDREDTHS),
    weightHundredths: Math.round(weight * HUNDREDTHS),
  };
}

export function timesIn(kept: KeptTimes): Times {
  return {
    run: kept.runHundredths / HUNDREDTHS,
    dwell: kept.dwellHundredths / HUNDREDTHS,
    weight: kept.weightHundredths / HUNDREDTHS,
  };
}
