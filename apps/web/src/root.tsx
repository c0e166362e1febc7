import type { ReactNode } from 'react';
import { type AroundNavHandler, Router } from 'wouter';
import { inLanguage } from './addresses.ts';
import { type Served, ServedContext } from './api/served.ts';
import { App } from './app.tsx';
import { type Language, LanguageProvider, useLanguageInAddress } from './language/language.tsx';
import { CrashGuard } from './ui/crash-guard.tsx';

/** Links keep the address's `?lang=`. A new page starts at its top, and Back is left to the browser, which knows the place. */
function Navigation({ children }: { children: ReactNode }) {
  const language = useLanguageInAddress();

  const go: AroundNavHandler = (navigate, to, options) => {
    navigate(inLanguage(to, language), options);
    if (options?.replace) return;

    // A browser does this by itself only when it loads a document.
    document.querySelector('main')?.focus({ preventScroll: true });
    scrollTo(0, 0);
  };

  return (
    <Router hrefs={(href) => inLanguage(href, language)} aroundNav={go}>
      {children}
    </Router>
  );
}

/** Every page, as both the server and the browser draw it. */
export function Root({ served, language }: { served: Served; language: Language }) {
  return (
    <ServedContext value={served}>
      <Navigation>
        <LanguageProvider opening={language}>
          <CrashGuard>
            <App />
          </CrashGuard>
        </LanguageProvider>
      </Navigation>
    </ServedContext>
  );
}
