/** The languages that our own words come in. */
export const LANGUAGES = ['en', 'pl', 'tr'] as const;

export type Language = (typeof LANGUAGES)[number];
