export { createAddressGuard, isTypedAddress } from './address-guard.ts';
export { type Body, TooLargeError, bodyOf, fileBody, spool, unpack, unpackBytes } from './body.ts';
export type { HttpClientOptions } from './client.ts';
export { type HttpClient, type HttpRequest, type HttpResponse, createHttpClient } from './client.ts';
export { free } from './free.ts';
export { NetError, type NetErrorCode } from './net-error.ts';
export { parseHttpDate, parseRetryAfter } from './retry-after.ts';
export { decodeText, decodeTextStream } from './text.ts';
