/** A fault in something a person or a site supplied. Its message is shown as it is, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  // A refused connection to a name with several addresses has no message of its own.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);

  return typeof error === 'object' && error !== null && 'message' in error
    ? String(error.message)
    : String(error);
}
