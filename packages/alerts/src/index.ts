export { EVENT_TYPES, type EventAction, type EventType, type NewEvent, type PushText } from './event.ts';
export { recordEvents } from './outbox.ts';
export {
  type WebhookChange,
  type WebhookEntry,
  applyWebhooks,
  webhookEntry,
} from './subscriptions/file-webhooks.ts';
export { type TopicLink, watchedTopics, watchedTopicsUnder, widenTopics } from './topics.ts';
