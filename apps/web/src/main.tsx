import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { SWRConfig, mutate } from 'swr';
import { ApiError, request } from './api/client.ts';
import { ANSWERS_ID, type Served } from './api/served.ts';
import { currentLanguage } from './language/language.tsx';
import { Root } from './root.tsx';
import './styles/app.css';

const fetching = {
  fetcher: (path: string) => request('GET', path),
  shouldRetryOnError: (error: unknown) => !(error instanceof ApiError && error.status < 429),
  // The session has ended, and the console should ask for the token again.
  onError: (error: unknown) => error instanceof ApiError && error.status === 401 && void mutate('/site'),
};

// There is none outside HTTPS and localhost. Following says so when it is tried.
if ('serviceWorker' in navigator) navigator.serviceWorker.register('/sw.js').catch(console.warn);

const answers = JSON.parse(document.getElementById(ANSWERS_ID)?.textContent ?? '{}') as Served['answers'];
const root = createRoot(document.getElementById('root')!);
const typing = document.querySelector<HTMLInputElement>('input[type=search][name]:focus');

// The server's page is drawn afresh and not hydrated, because it knows neither the visitor's time zone and region nor
// what they follow. Drawn in one step from the same answers, the page does not flicker or lose its scroll position.
flushSync(() =>
  root.render(
    <StrictMode>
      <SWRConfig value={fetching}>
        <Root served={{ answers }} language={currentLanguage()} />
      </SWRConfig>
    </StrictMode>,
  ),
);

// On a slow connection, the visitor may have begun to type before this script came.
const field = typing && document.querySelector<HTMLInputElement>(`input[type=search][name="${typing.name}"]`);
field?.focus();
field?.setRangeText(typing!.value, 0, field.value.length, 'end');
field?.dispatchEvent(new Event('input', { bubbles: true }));
