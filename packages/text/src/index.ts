export { LANGUAGES, type Language } from './languages.ts';
export { isEncoding, isTotalRow } from './tables.ts';
export { counted, fold } from './words.ts';
