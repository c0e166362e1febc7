import { noticeWork } from '@mannerly/notices';
import { type Platform, type RunningApp, startTurns } from '@mannerly/polling';

export function start(platform: Platform): RunningApp {
  return startTurns(platform, 'notices', noticeWork(platform));
}
