/** One measured number. `detail` gives the counts behind it. */
export interface Figure {
  name: string;
  value: number;
  detail: string;
}

/** A part of the report. `folder` is the data folder. */
export type Section = (folder: string) => Figure[] | Promise<Figure[]>;

export function share(name: string, results: boolean[]): Figure {
  const right = results.filter(Boolean).length;

  return { name, value: right / results.length, detail: `${right} of ${results.length}` };
}

export function f1(name: string, counts: { right: number; wrong: number; missed: number }): Figure {
  const { right, wrong, missed } = counts;

  return {
    name,
    value: (2 * right) / (2 * right + wrong + missed),
    detail: `${right} right, ${wrong} wrong, ${missed} missed`,
  };
}

export type Answer<T> = [given: T | null | undefined, accepted: T[] | undefined];

/** The benchmark's own scoring: a wrong answer counts as a miss too, if there was a right one. */
export function score<T>(name: string, answers: Answer<T>[]): Figure {
  const counts = { right: 0, wrong: 0, missed: 0 };

  for (const [given, accepted = []] of answers) {
    if (given != null && accepted.includes(given)) counts.right++;
    else {
      if (given != null) counts.wrong++;
      if (accepted.length > 0) counts.missed++;
    }
  }

  return f1(name, counts);
}
