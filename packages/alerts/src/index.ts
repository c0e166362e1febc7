export { EVENT_ACTIONS, EVENT_TYPES, type EventAction, type NewEvent, type PushText } from './event.ts';
export { readEvents } from './event-feed.ts';
export { recordEvents, renameEventSource } from './outbox.ts';
export { readAlertSettings } from './settings.ts';
export { type TopicLink, passTopicsOn, watchedTopics, watchedTopicsUnder, widenTopics } from './topics.ts';
export { pruneAlerts } from './upkeep.ts';
export { vapidKeys } from './vapid-keys.ts';

export { CHANNELS } from './subscriptions/addresses.ts';
export { applyWebhooks, webhookEntry } from './subscriptions/file-webhooks.ts';
export {
  HOLDER_TOKEN_PREFIX,
  type NewSubscription,
  type Subscription,
  changeSubscription,
  findSubscription,
  isForAdminOnly,
  listSubscriptions,
  subscribe,
  subscriptionChange,
  subscriptionRequest,
  unsubscribe,
} from './subscriptions/subscriptions.ts';
export { TEST_EVERY_MS, sendTest } from './subscriptions/test-push.ts';

// Sending is in `@mannerly/alerts/courier`, so that only the push worker loads the channels' libraries.
export {
  DELIVERY_STATES,
  type Delivery,
  type DeliverySummary,
  listDeliveries,
  replayDeadLetters,
  summariseDeliveries,
} from './delivery/dead-letters.ts';
export { PUSH_QUEUE, type PushJob, tickAlerts } from './delivery/tick.ts';
export { describeSwitchOff, switchedOffWebhooks } from './delivery/webhook-health.ts';
