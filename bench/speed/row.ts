export interface Row {
  work: string;
  ours: string;
  /** The peer's figure from the same run, or ours at a tenth of the size. */
  beside?: string;
  target?: string;
  met?: boolean;
}

/** `folder` holds the real data. */
export type Section = (folder: string) => Promise<Row[]>;

/** Three significant digits. */
export function figure(value: number, unit = ''): string {
  return `${Number(value.toPrecision(3)).toLocaleString('en')} ${unit}`.trim();
}

export function percentile(values: number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? NaN
  );
}

/** Progress, kept out of the table. */
export function note(text: string): void {
  console.error(`  ${text}`);
}
