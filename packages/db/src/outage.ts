/** From the socket, from DNS while a container is down, and Postgres's own for a session that it ends or refuses. */
const CODES =
  /^(E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)|57P0[1235]|25P03|53300)$/;
/** The driver gives these no code. */
const MESSAGES = /^(Connection terminated|timeout expired|Client has encountered a connection error)/;

/** Whether a query failed for want of the database, and so through no fault of its own. */
export function isDatabaseAway(error: unknown): boolean {
  const { code = '', message = '' } = (error ?? {}) as { code?: string; message?: string };

  return CODES.test(code) || MESSAGES.test(message);
}
