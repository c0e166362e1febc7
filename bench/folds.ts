import { createHash } from 'node:crypto';

/** The parts that labelled data is split into, so that each can be judged by what was fitted to the others. */
export const FOLDS = [0, 1, 2, 3, 4];

export const foldOf = (group: string) =>
  createHash('sha256').update(group).digest().readUInt32BE() % FOLDS.length;
