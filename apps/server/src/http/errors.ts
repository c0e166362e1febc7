import { InputError, type Log } from '@mannerly/platform';
import { isDatabaseAway } from '@mannerly/db';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import * as z from 'zod';

export const errorSchema = z.object({ statusCode: z.number(), message: z.string() });

/** An answer other than 200 whose message is meant for the caller. */
export class HttpError extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}

/** Answers 404 for a missing value: `found(await findNotice(id), 'notice')`. */
export function found<T>(value: T | null | undefined, what: string): T {
  if (value == null) throw new HttpError(404, `There is no such ${what}.`);

  return value;
}

function explain(error: FastifyError): { statusCode: number; message: string } | null {
  if (hasZodFastifySchemaValidationErrors(error)) {
    const faults = error.validation.slice(0, 5).map(({ instancePath, message }) => {
      const field = instancePath.slice(1).replaceAll('/', '.') || error.validationContext;

      return `${field}: ${message}`;
    });

    return { statusCode: 400, message: faults.join('\n') };
  }

  const { statusCode = 500, message } = error;
  if (error instanceof InputError) return { statusCode: 400, message };

  return statusCode < 500 || error instanceof HttpError ? { statusCode, message } : null;
}

// What went wrong on our side may name files and settings, so it goes to the log alone.
const FAULT = { statusCode: 500, message: 'The server failed. Its log says why.' };
const OUTAGE = { statusCode: 503, message: 'The database is unavailable. Try again shortly.' };

export function errorHandler(log: Log) {
  return (err: FastifyError, request: FastifyRequest, reply: FastifyReply): void => {
    const isOutage = isDatabaseAway(err);
    const known = isOutage ? null : explain(err);
    // The route's pattern, not the URL: a path may hold a subscription's secret.
    if (!known) log.error({ err, route: request.routeOptions.url }, 'a request failed');

    const { statusCode, message } = known ?? (isOutage ? OUTAGE : FAULT);
    void reply.code(statusCode).send({ statusCode, message });
  };
}
