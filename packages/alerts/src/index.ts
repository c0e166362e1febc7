export {
  EVENT_ACTIONS,
  EVENT_TYPES,
  type EventAction,
  type EventType,
  type NewEvent,
  type PushText,
  UNTIL_FURTHER_NOTICE,
} from './event.ts';
export { readEvents } from './event-feed.ts';
export { readAlertSettings } from './settings.ts';
export { recordEvents, renameEventSource, reviseHolding } from './storage/outbox.ts';
export { watchedTopics } from './storage/watched-topics.ts';
export { type TopicLink, passTopicsOn, watchedTopicsUnder, replaceTopicLinks } from './topics.ts';
export { pruneAlerts } from './upkeep.ts';
export { vapidKeys } from './vapid-keys.ts';

export { CHANNELS } from './subscriptions/addresses.ts';
export { applyWebhooks, webhookEntry } from './subscriptions/file-webhooks.ts';
export {
  type Subscription,
  findByAddress,
  findSubscription,
  generatedSecretOf,
  listSubscriptions,
} from './subscriptions/find.ts';
export { type Hours, hoursSchema } from './subscriptions/hours.ts';
export { type Follow, MOST_TOPICS, followsOf, topicName } from './subscriptions/interests.ts';
export {
  type SubscriptionChange,
  isForAdminOnly,
  subscriptionChange,
  subscriptionRequest,
} from './subscriptions/requests.ts';
export {
  HOLDER_TOKEN_PREFIX,
  type NewSubscription,
  changeSubscription,
  isFull,
  subscribe,
  unsubscribe,
} from './subscriptions/subscriptions.ts';
export { TEST_EVERY_MS, sendTest } from './subscriptions/test-push.ts';

// Sending is in `@mannerly/alerts/courier`, so that only the push worker loads the channels' libraries.
export { receiverProblems } from './delivery/health.ts';
export {
  DELIVERY_STATES,
  type Delivery,
  type DeliverySummary,
  type Replay,
  listDeliveries,
  replayDeadLetters,
  sendNow,
  summariseDeliveries,
} from './delivery/open-deliveries.ts';
export { PUSH_QUEUE, type PushJob, tickAlerts } from './delivery/tick.ts';
