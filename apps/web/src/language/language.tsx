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

function preferred(): Language {
  const wishes = [
    new URLSearchParams(location.search).get('lang'),
    deviceStorage?.getItem(STORED),
    ...navigator.languages,
  ];

  return (
    wishes.map((wish) => wish?.slice(0, 2)).find((code): code is Language => !!code && code in LANGUAGES) ??
    'en'
  );
}

function wordingIn(language: Language, choose: Wording['choose']): Wording {
  const regional = navigator.languages.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag));

  return { language, t: LANGUAGES[language], format: formatsFor(regional ?? language), choose };
}

export function LanguageProvider({ children }: { children: ReactNode }) {
  const [language, setLanguage] = useState(preferred);

  const wording = useMemo(
    () =>
      wordingIn(language, (chosen) => {
        deviceStorage?.setItem(STORED, chosen);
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
