import { isatty } from 'node:tty';
import { type Logger, pino } from 'pino';
import { messageOf } from './errors.ts';

export type Log = Logger;

/** Library errors carry request headers and query parameters, so only their text is logged. */
function describeError(error: unknown) {
  return { message: messageOf(error), stack: (error as Error | undefined)?.stack };
}

function forPeople(line: string): string {
  const { time, level, msg, err, ...rest } = JSON.parse(line) as Record<string, unknown>;
  const fields = { ...rest, ...(err ? { error: messageOf(err) } : {}) };
  const details = Object.entries(fields).map(([key, value]) => ` ${key}=${JSON.stringify(value)}`);

  return `${String(time).slice(11, 19)} ${String(level).padEnd(5)} ${String(msg)}${details.join('')}\n`;
}

/** Logs to standard error: JSON lines, or plain lines on a terminal. */
export function createLog(level: string): Log {
  // In a thread, `process.stderr` does not know.
  const isTerminal = isatty(2);

  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    { write: (line) => void process.stderr.write(isTerminal ? forPeople(line) : line) },
  );
}
