export { MODES } from './modes.ts';
export type { Mode, Notice, NoticeRevision, NoticeStatus, Period, Selector } from './notice.ts';
export { NOTICE_STATUSES, noticeRecord, revisionRecord } from './record.ts';
export { type NoticeFilter, findNotices, revisionsOf, streamNotices } from './storage/find.ts';

export type { FollowableLine, FollowableOperator } from './audience/follows.ts';
export { linesNamed, spellingsOf } from './audience/line-names.ts';
export { topicsFor } from './storage/audience.ts';
export { findFollowableLines, findFollowableOperators, resolveRiderTopics } from './storage/follows.ts';
export { findStopNotices } from './storage/stop-notices.ts';
export { currentText, paragraphsOf } from './text/paragraphs.ts';
export { directionTopic, lineTopic, operatorTopic, stopTopic } from './topics.ts';

export {
  type ServiceAlert,
  acceptMissingAlerts,
  recordAlerts,
  releaseAlerts,
  reviewAlerts,
} from './service-alerts.ts';
export { eraseNotices } from './storage/erase.ts';
export { type ReviewMark, isReviewDue } from './storage/review.ts';
export { separateByLicence } from './storage/separate.ts';

export { noticeWork } from './polling/pollers.ts';
export { PAGE_AS_FEED } from './reading/feed.ts';
export { FEED_AS_PAGE } from './reading/list.ts';
export { LIST_ONLY, type NoticeSourceEntry } from './source/entry.ts';
export { noticeKind } from './source/kind.ts';

export { type InspectedNotice, type Inspection, inspectList } from './reading/inspect.ts';
export { type PreviewRequest, previewNotices } from './source/preview.ts';
export { readingRules } from './source/rule-fields.ts';
