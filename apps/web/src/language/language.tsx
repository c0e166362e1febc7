import { type ReactNode, createContext, use, useEffect, useMemo, useState } from 'react';
import { deviceStorage } from '../api/device-storage.ts';
import { type Words, en } from './en.ts';
import { type Formats, formatsFor } from './formats.ts';
import { pl } from './pl.ts';
import { tr } from './tr.ts';

export const LANGUAGES = { en, pl, tr };
export type Language = keyof typeof LANGUAGES;

interface Wording {
  language: Language;
  t: Words;
  format: Formats;
  choose: (language: Language) => void;
}

const STORED = 'language';
const Context = createContext<Wording | null>(null);

function firstKnown(wishes: (string | null | undefined)[]): Language | undefined {
  return wishes
    .map((wish) => wish?.slice(0, 2))
    .find((code): code is Language => !!code && code in LANGUAGES);
}

/** The language of a link's `?lang=`, or else the visitor's own pick, or else the browser's. */
export function currentLanguage(): Language {
  const inLink = new URLSearchParams(location.search).get('lang');

  return firstKnown([inLink, deviceStorage?.getItem(STORED), ...navigator.languages]) ?? 'en';
}

/** A link's language counts as a pick, since the next page's address will not name it. */
function openingLanguage(): Language {
  const inLink = firstKnown([new URLSearchParams(location.search).get('lang')]);
  if (inLink) deviceStorage?.setItem(STORED, inLink);

  return currentLanguage();
}

function remember(chosen: Language): void {
  deviceStorage?.setItem(STORED, chosen);

  // Or a reload would go back to the link's language.
  const url = new URL(location.href);
  if (!url.searchParams.has('lang')) return;

  url.searchParams.set('lang', chosen);
  history.replaceState(history.state, '', url);
}

function wordingIn(language: Language, choose: Wording['choose']): Wording {
  const regional = navigator.languages.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag));

  return { language, t: LANGUAGES[language], format: formatsFor(regional ?? language), choose };
}

export function LanguageProvider({ children }: { children: ReactNode }) {
  const [language, setLanguage] = useState(openingLanguage);

  const wording = useMemo(
    () =>
      wordingIn(language, (chosen) => {
        remember(chosen);
        setLanguage(chosen);
      }),
    [language],
  );

  useEffect(() => {
    document.documentElement.lang = language;
  }, [language]);

  return <Context value={wording}>{children}</Context>;
}

/** For the console, which quotes the bots' English messages throughout. */
export function InEnglish({ children }: { children: ReactNode }) {
  const { choose } = useLanguage();
  const wording = useMemo(() => wordingIn('en', choose), [choose]);

  return (
    <Context value={wording}>
      <div lang="en">{children}</div>
    </Context>
  );
}

export function useLanguage(): Wording {
  return use(Context)!;
}
