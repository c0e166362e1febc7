import type { BotConduct, Clock } from '@mannerly/platform';
import type { HttpClient } from '@mannerly/net';
import type { RobotsCache } from '@mannerly/robots';
import type { NotRead } from './outcome.ts';
import type { Report } from './report.ts';
import type { LeasedHost } from './leased-host.ts';
import type { SignRequest } from './signing/requests.ts';

/** What every request of one turn shares. */
export interface TurnContext {
  clock: Clock;
  http: HttpClient;
  robots: RobotsCache;
  conduct: BotConduct;
  botName: string;
  userAgent: string;
  sign: SignRequest;
  report: Report;
  /** Pages that robots.txt is not followed into. */
  isOffLimits?: (url: URL) => boolean;
  /** The host whose turn it is. */
  home: LeasedHost;
  /** Runs `work` at the URL's host: under this turn's lease, the one already `held`, or one borrowed for the moment. */
  at<T>(url: URL, work: (leased: LeasedHost) => Promise<T>, held?: LeasedHost): Promise<T | NotRead>;
}
