import { type ReactNode, createContext, use, useLayoutEffect, useMemo, useState } from 'react';
import { useSearchParams } from 'wouter';
import { type Words, en } from './en.ts';
import { type Formats, formatsFor } from './formats.ts';
import { pl } from './pl.ts';
import { tr } from './tr.ts';

export const LANGUAGES = { en, pl, tr };
export type Language = keyof typeof LANGUAGES;

export interface Wording {
  language: Language;
  t: Words;
  format: Formats;
}

const YEAR_SECONDS = 365 * 86_400;
const Context = createContext<Wording | null>(null);

export function firstKnown(wishes: (string | null | undefined)[]): Language | undefined {
  return wishes
    .map((wish) => wish?.slice(0, 2).toLowerCase())
    .find((code): code is Language => !!code && Object.hasOwn(LANGUAGES, code));
}

/** The language that the page is in. The server picks the first one. */
export function currentLanguage(): Language {
  return firstKnown([document.documentElement.lang]) ?? 'en';
}

export function useLanguageInAddress(): Language | undefined {
  return firstKnown([useSearchParams()[0].get('lang')]);
}

function wordingIn(language: Language): Wording {
  const tags = import.meta.env.SSR ? [] : navigator.languages;
  const regional = tags.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag));

  return { language, t: LANGUAGES[language], format: formatsFor(regional ?? language) };
}

/** A language in the address counts as the visitor's pick. A cookie tells the server of it at their next visit. */
export function LanguageProvider({ opening, children }: { opening: Language; children: ReactNode }) {
  const picked = useLanguageInAddress();
  const [language, setLanguage] = useState(picked ?? opening);
  if (picked && picked !== language) setLanguage(picked);

  // Before any effect of the page, which may ask for `currentLanguage`.
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    if (picked) document.cookie = `language=${picked}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  }, [language, picked]);

  return <Context value={useMemo(() => wordingIn(language), [language])}>{children}</Context>;
}

/** For the console, which quotes the bots' English messages throughout. */
export function InEnglish({ children }: { children: ReactNode }) {
  return (
    <Context value={useMemo(() => wordingIn('en'), [])}>
      <div lang="en">{children}</div>
    </Context>
  );
}

export function useLanguage(): Wording {
  return use(Context)!;
}
