import { useState } from 'react';
import useSWR from 'swr';
import useSWRInfinite from 'swr/infinite';

/** A value as it is after JSON: its dates are text. */
export type Json<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: Json<T[Key]> } : T;

export interface Answer<T> {
  data: T | undefined;
  error: Error | undefined;
  mutate: () => Promise<unknown>;
  /** Loads the next page, if there is one. */
  more?: (() => void) | null;
}

export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export async function request<T>(method: string, path: string, body?: object, token?: string): Promise<T> {
  const response = await fetch(`/api/v1${path}`, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { 'content-type': 'application/json' }),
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

/**
 * A null path asks nothing. One path's answer never stands in for another's, unless `keepPreviousData` says that it
 * may, as for a map that is being moved.
 */
export function useApi<T>(path: string | null, refreshSeconds = 0, { keepPreviousData = false } = {}) {
  return useSWR<T, Error>(path, { refreshInterval: refreshSeconds * 1000, keepPreviousData });
}

type Paged = { next: string | null } | { nextOffset: number | null };

function queryAfter(page: Paged) {
  const query = 'next' in page ? { after: page.next } : { offset: page.nextOffset };

  return (query.after ?? query.offset) ? query : null;
}

export function usePages<Page extends Paged>(path: string, refreshSeconds = 0): Answer<Page[]> {
  const { data, error, mutate, size, setSize } = useSWRInfinite<Page, Error>(
    (_, previous: Page | null) => {
      const query = previous ? queryAfter(previous) : {};

      return query && withQuery(path, query);
    },
    { refreshInterval: refreshSeconds * 1000, revalidateAll: true },
  );
  const last = data?.at(-1);

  return { data, error, mutate, more: last && queryAfter(last) ? () => void setSize(size + 1) : null };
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
