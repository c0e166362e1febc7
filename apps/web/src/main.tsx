import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { SWRConfig, mutate } from 'swr';
import { ApiError, request } from './api/client.ts';
import { App } from './app.tsx';
import { LanguageProvider } from './language/language.tsx';
import './styles/app.css';
import { CrashGuard } from './ui/crash-guard.tsx';

const fetching = {
  fetcher: (path: string) => request('GET', path),
  shouldRetryOnError: (error: unknown) => !(error instanceof ApiError && error.status < 429),
  // The session has ended, and the console should ask for the token again.
  onError: (error: unknown) => error instanceof ApiError && error.status === 401 && void mutate('/site'),
};

// There is none outside HTTPS and localhost. Following says so when it is tried.
if ('serviceWorker' in navigator) navigator.serviceWorker.register('/sw.js').catch(console.warn);

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <SWRConfig value={fetching}>
      <LanguageProvider>
        <CrashGuard>
          <App />
        </CrashGuard>
      </LanguageProvider>
    </SWRConfig>
  </StrictMode>,
);
