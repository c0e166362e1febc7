export { MODES, NOTICE_STATUSES } from './notice.ts';
export type { Mode, Notice, NoticeRevision, NoticeStatus } from './notice.ts';
export { type AlertSnapshot, type ServiceAlert, recordAlerts, releaseAlerts } from './service-alerts.ts';
export { riderTopics } from './storage/audience.ts';
export { eraseNotices } from './storage/erase.ts';
export { type NoticeFilter, findNotices, revisionsOf, streamNotices } from './storage/find.ts';
export { separateByLicence } from './storage/separate.ts';
export { lineTopic, operatorTopic, stopTopic } from './topics.ts';

export { noticeWork } from './polling/pollers.ts';
export { type NoticeEntry } from './source/entry.ts';
export { noticeKind } from './source/kind.ts';

export { type InspectedNotice, type Inspection, inspectList } from './reading/inspect.ts';
export { type PreviewRequest, previewNotices } from './source/preview.ts';
export { readingRules } from './source/rule-fields.ts';
