import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';

/** One line of a site's own log. Times are milliseconds on the site's clock. */
export interface LoggedRequest {
  at: number;
  /** When the answer's last byte was handed over, or the connection broke. Null while in flight. */
  endedAt: number | null;
  /** Arrivals and ends, numbered together. They tell what came first while a simulated clock stands still. */
  order: number;
  endOrder: number | null;
  method: string;
  /** With the query, as it came over the wire. */
  path: string;
  headers: IncomingHttpHeaders;
  /** Null until an answer starts, and for good if none does. */
  status: number | null;
  answerHeaders: Record<string, string>;
  /** The name in the User-Agent, without version or comment. */
  bot: string;
  /** Requests in flight on arrival, this one included. */
  inFlight: number;
  /** The same, counting this bot's alone. */
  botInFlight: number;
}

export function createRequestLog(now: () => Date, mostLines: number) {
  const lines: LoggedRequest[] = [];
  const open = new Set<LoggedRequest>();
  let events = 0;

  return {
    lines,

    begin({ method = 'GET', url: path = '/', headers }: IncomingMessage): LoggedRequest {
      const bot = headers['user-agent']?.split('/')[0] ?? '';
      const line: LoggedRequest = {
        at: now().getTime(),
        endedAt: null,
        order: events++,
        endOrder: null,
        method,
        path,
        headers,
        status: null,
        answerHeaders: {},
        bot,
        inFlight: open.size + 1,
        botInFlight: [...open].filter((other) => other.bot === bot).length + 1,
      };

      open.add(line);
      if (lines.push(line) > mostLines) lines.shift();

      return line;
    },

    end(line: LoggedRequest): void {
      if (!open.delete(line)) return;

      line.endedAt = now().getTime();
      line.endOrder = events++;
    },
  };
}

export const isRefusal = ({ status }: LoggedRequest) => status === 403 || status === 429;

/** The milliseconds from each arrival to the next. */
export function gaps(requests: { at: number }[]): number[] {
  return requests.slice(1).map(({ at }, index) => at - requests[index]!.at);
}

/** The most that were in flight when any of these arrived. */
export function peak(requests: LoggedRequest[]): number {
  return Math.max(...requests.map(({ inFlight }) => inFlight));
}
