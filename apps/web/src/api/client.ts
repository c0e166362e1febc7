import { use, useState } from 'react';
import useSWR from 'swr';
import useSWRInfinite from 'swr/infinite';
import { useSearchParams } from 'wouter';
import { type Served, ServedContext } from './served.ts';

/** A value as it is after JSON: its dates are text. */
export type Json<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: Json<T[Key]> } : T;

export interface Answer<T> {
  data: T | undefined;
  error: Error | undefined;
  mutate: () => Promise<unknown>;
  /** Loads the next page, if there is one. */
  more?: (() => void) | null;
  /** How many pages of a list it holds. */
  pageCount?: number;
}

export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export async function request<T>(method: string, path: string, body?: object, token?: string): Promise<T> {
  const isFile = body instanceof Blob;
  const response = await fetch(`/api/v1${path}`, {
    method,
    body: isFile ? body : body && JSON.stringify(body),
    headers: {
      ...(body && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
    },
  });
  // A proxy's error page is not JSON, and a 204 has no body.
  const answer = (await response.json().catch(() => ({}))) as T & { message?: string };
  if (!response.ok) throw new ApiError(response.status, answer.message ?? `HTTP ${response.status}`);

  return answer;
}

/** A path with those of the values that are set. */
export function withQuery(path: string, values: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(values).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));

  return given.length > 0
    ? `${path}${path.includes('?') ? '&' : '?'}${String(new URLSearchParams(given))}`
    : path;
}

/** What the server was answered when it drew the page. It stands in until the browser has an answer of its own. */
function servedAnswer<T>({ answers, report }: Served, path: string | null): { data?: T; error?: Error } {
  const answer = path === null ? null : answers[path];
  if (answer === undefined) report?.needs(path!);
  if (!answer) return {};

  return answer.status === 200
    ? { data: answer.body as T }
    : { error: new ApiError(answer.status, (answer.body as { message: string }).message) };
}

/**
 * A null path asks nothing. One path's answer never stands in for another's, unless `keepPreviousData` says that it
 * may, as for a map that is being moved.
 */
export function useApi<T>(path: string | null, refreshSeconds = 0, { keepPreviousData = false } = {}) {
  const served = servedAnswer<T>(use(ServedContext), path);
  const { data, error, mutate } = useSWR<T, Error>(path, {
    refreshInterval: refreshSeconds * 1000,
    keepPreviousData,
    fallbackData: served.data,
  });

  return { data, error: error ?? (data ? undefined : served.error), mutate };
}

type Paged = { next: string | null } | { nextOffset: number | null };

function queryAfter(page: Paged) {
  const query = 'next' in page ? { after: page.next } : { offset: page.nextOffset };

  return (query.after ?? query.offset) ? query : null;
}

function pathAfter(path: string, previous: Paged | null | undefined): string | null {
  const query = previous ? queryAfter(previous) : {};

  return query && withQuery(path, query);
}

const MOST_PAGES_AT_ONCE = 10;

/** A list that grows a page at a time. It opens with as many as the address's `pages` says. */
export function usePages<Page extends Paged>(path: string, refreshSeconds = 0): Answer<Page[]> {
  const served = use(ServedContext);
  const initialSize = Math.min(
    Math.max(Number(useSearchParams()[0].get('pages')) | 0, 1),
    MOST_PAGES_AT_ONCE,
  );
  const pages: Page[] = [];
  let latest: { data?: Page; error?: Error };

  do {
    latest = servedAnswer<Page>(served, pathAfter(path, pages.at(-1)));
  } while (latest.data && pages.push(latest.data) < initialSize);

  const { data, error, mutate, size, setSize } = useSWRInfinite<Page, Error>(
    (_, previous: Page | null) => pathAfter(path, previous),
    {
      refreshInterval: refreshSeconds * 1000,
      revalidateAll: true,
      initialSize,
      fallbackData: pages.length > 0 ? pages : undefined,
    },
  );
  const last = data?.at(-1);

  return {
    data,
    error: error ?? (data ? undefined : latest.error),
    mutate,
    pageCount: data?.length,
    more: last && queryAfter(last) ? () => void setSize(size + 1) : null,
  };
}

/** Runs something that a button starts, and keeps whether it is busy and why it failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });

  function run(action: () => Promise<unknown>): void {
    if (state.busy) return;

    setState({ busy: true });
    action().then(
      () => setState({ busy: false }),
      (error: Error) => setState({ busy: false, error }),
    );
  }

  return { ...state, run };
}
