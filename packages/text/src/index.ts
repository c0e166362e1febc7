export { isEncoding, isTotalRow } from './tables.ts';
export { counted, fold } from './words.ts';
