import { createContext, use } from 'react';
import type { ApiAnswer } from '../server/contract.ts';

/** What search engines and link previews are told of a page. */
export interface PageFacts {
  title: string;
  description?: string;
  /** Its canonical address, if that is more than the path that was asked for. */
  path?: string;
  image?: string;
  /** Keeps it out of search engines. */
  isUnlisted?: boolean;
  /** Its schema.org things. `absolute` makes a whole address of a path. */
  things?: (absolute: (path: string) => string) => object[];
}

/** What a page tells the server while it is drawn there. */
export interface Report {
  needs: (apiPath: string) => void;
  describe: (facts: PageFacts) => void;
  fail: (status: number) => void;
  moveTo: (path: string) => void;
}

export interface Served {
  /** The API's answers that the server drew the page from, by path. */
  answers: Record<string, ApiAnswer>;
  /** Only on the server. */
  report?: Report;
}

/** The id of the element that carries `answers` to the browser. */
export const ANSWERS_ID = 'answers';

export const ServedContext = createContext<Served>({ answers: {} });

export function useReport(): Report | undefined {
  return use(ServedContext).report;
}
