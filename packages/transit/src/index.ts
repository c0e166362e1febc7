export * from './files.ts';
export { type Tracking, followFeed } from './follow-feed.ts';
