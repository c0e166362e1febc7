/** From the socket, from DNS while a container is down, and Postgres's own for a lost session or a full disk. */
const CODES =
  /^(E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)|57P0[1235]|25P03|53[13]00)$/;
/** The driver gives these no code. */
const MESSAGES = /^(Connection terminated|timeout expired|Client has encountered a connection error)/;

/** PgBouncer's, while Postgres is away or it has no session to give. Their code, 08P01, is also that of a faulty query. */
const POOLER_MESSAGES =
  /server conn crashed|server login has been failing|pgbouncer cannot connect|query_wait_timeout|client_login_timeout|no more connections allowed/;

/** The names that Prisma's adapter gives a socket's errors in place of their codes. */
const ADAPTER_KINDS = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/;

interface AdapterError {
  cause?: { kind?: string; originalCode?: string };
}

interface QueryError extends AdapterError {
  code?: string;
  message?: string;
  meta?: { driverAdapterError?: AdapterError };
}

/** What the driver said, whether the error came from it or through Prisma. */
function driverError(error: unknown): { code: string; kind: string; message: string } {
  const thrown = (error ?? {}) as QueryError;
  const { cause } = thrown.meta?.driverAdapterError ?? thrown;

  return {
    code: cause?.originalCode ?? thrown.code ?? '',
    kind: cause?.kind ?? '',
    message: thrown.message?.trim() ?? '',
  };
}

/** Whether a query failed for want of the database, and so through no fault of its own. */
export function isDatabaseAway(error: unknown): boolean {
  const { code, kind, message } = driverError(error);

  return (
    CODES.test(code) || ADAPTER_KINDS.test(kind) || MESSAGES.test(message) || POOLER_MESSAGES.test(message)
  );
}

/** Postgres ends a deadlock by rolling one side back, which is no fault of that side's work. */
export function isDeadlock(error: unknown): boolean {
  return driverError(error).code === '40P01';
}
