export { MODES, NOTICE_STATUSES } from './notice.ts';
export type { Mode, Notice, NoticeRevision, NoticeStatus } from './notice.ts';
export { type AlertSnapshot, type ServiceAlert, recordAlerts } from './service-alerts.ts';
export { type NoticeFilter, findNotices, revisionsOf, streamNotices } from './store/find.ts';
export { lineTopic, operatorTopic, stopTopic } from './topics.ts';
