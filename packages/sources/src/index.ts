export { type Applied, applySourcesFile } from './file/apply.ts';
export { duration, feedFields, label, sourceFields, webAddress } from './file/fields.ts';
export { type Operator, type SourcesFile, parseEntry, parseSourcesFile } from './file/parse.ts';
export { changeSource } from './change.ts';
export { removeSource } from './list/remove.ts';
export { addSource, pauseSource, resumeSource, saveSources } from './list/save.ts';
export type { SourceKind } from './list/source.ts';
export type { StatusDetails } from './status-details.ts';
export { type FeedStatus, type SourceStatus, sourceStatuses } from './status.ts';
