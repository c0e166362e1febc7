import { InputError } from '@mannerly/platform';

/** One line of the doctor's report. */
export interface Finding {
  check: string;
  /** A `warning` may be as the operator wants it. What is `skipped` is not set up, or could not be tried. */
  state: 'ok' | 'skipped' | 'warning' | 'failed';
  finding: string;
  mend: string | null;
}

/** Makes the findings of one check. */
export function findingsOf(check: string) {
  const inState =
    (state: Finding['state']) =>
    (finding: string, mend: string | null = null): Finding => ({ check, state, finding, mend });

  return {
    ok: inState('ok'),
    skipped: inState('skipped'),
    warning: inState('warning'),
    failed: inState('failed'),
  };
}

/** What is wrong with the input that `read` reads, or null. */
export async function faultIn(read: () => unknown): Promise<string | null> {
  try {
    await read();

    return null;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
