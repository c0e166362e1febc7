import { brokenPromises } from '../judge/every-bot.ts';
import { type Check, MINUTE, type Terms, isRobots, revisits, verdict } from '../judge/terms.ts';
import type { LoggedRequest } from '../site/request-log.ts';
import { type BoardChange, FEED_PATH, LIST_PATH, type NoticeBoard } from './board.ts';

type Known = Terms & { changes: BoardChange[] };

const MOST_TRIES = 3;

const failed = ({ status }: LoggedRequest) => status === null || status >= 500;
const isEntryPage = ({ path }: LoggedRequest) => path.startsWith('/notices/');
const isAnswer = ({ status }: LoggedRequest) => status === 200 || status === 304;

/** A try that follows a failure belongs to the same poll. */
function* tooSoon(log: LoggedRequest[], path: string, method: string) {
  const asked = log.filter((request) => request.path === path && request.method === method);

  for (const [request, earlier] of revisits(asked)) {
    if (!failed(earlier) && request.at - earlier.at < MINUTE) yield request;
  }
}

const followsTheFeed: Check<Known> = function* (log, { changes, repeats = 0 }) {
  for (const request of tooSoon(log, FEED_PATH, 'GET')) yield [request, 'came within a minute of the last'];

  const visits = new Map<string, number>();
  const needless = log
    .filter(isEntryPage)
    .filter(isAnswer)
    .filter(({ path, at }) => {
      visits.set(path, (visits.get(path) ?? 0) + 1);

      return visits.get(path)! > changes.filter((change) => change.path === path && change.at <= at).length;
    });

  for (const request of needless.slice(repeats)) yield [request, 'came though the entry had not changed'];
};

const probesTheList: Check<Known> = function* (log, { changes }) {
  for (const request of tooSoon(log, LIST_PATH, 'HEAD')) yield [request, 'came within a minute of the last'];

  const reads = log.filter(({ path, method }) => path === LIST_PATH && method === 'GET');
  const heads = log.filter(({ path, method }) => path === LIST_PATH && method === 'HEAD');
  const stampAt = ({ order }: LoggedRequest) =>
    heads.findLast((head) => head.order < order)?.answerHeaders['last-modified'];

  for (const [request, earlier] of revisits(reads)) {
    const isControl = request.at - earlier.at >= 15 * MINUTE;
    if (!isControl && isAnswer(earlier) && stampAt(request) === stampAt(earlier))
      yield [request, 'followed no change'];
  }

  for (const request of reads.length > 0 ? log.filter(isEntryPage) : []) {
    const last = changes.findLast(({ path, at }) => path === request.path && at < request.at - MINUTE);
    if (last?.withdrawn) yield [request, 'is no longer active'];
  }
};

const goesOneAtATime: Check = function* (log) {
  for (const request of log)
    if (request.botInFlight > 1) yield [request, `made ${request.botInFlight} in flight`];
};

const triesSparingly: Check = function* (log) {
  for (const [index, request] of log.entries()) {
    const recent = log
      .slice(Math.max(0, index - 20), index)
      .filter(
        ({ path, method, at }) =>
          path === request.path && method === request.method && request.at - at < MINUTE,
      );

    if (recent.length >= MOST_TRIES) yield [request, 'was a fourth try'];
    if (!isRobots(request) && recent.some(({ status }) => status === 403 || status === 429))
      yield [request, 'followed a refusal'];
  }
};

/** Judges a board's log by every promise of the notice reader that a log can show. Empty if none was broken. */
export function brokenReaderPromises(
  { log, changes }: Pick<NoticeBoard, 'log' | 'changes'>,
  terms: Terms = {},
): string[] {
  const checks = { 16: followsTheFeed, 17: probesTheList, 18: goesOneAtATime, 19: triesSparingly };

  return [...brokenPromises(log, terms), ...verdict<Known>(checks, log, { ...terms, changes })];
}
