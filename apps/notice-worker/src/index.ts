import { noticeWork } from '@mannerly/notices';
import { type Platform, type RunningApp, startTurns } from '@mannerly/sources';

export function start(platform: Platform): RunningApp {
  return startTurns(platform, 'notices', noticeWork(platform));
}
