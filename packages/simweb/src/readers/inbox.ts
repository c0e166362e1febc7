import type { ReceivedPush } from '../receivers/push-service.ts';
import type { WebhookBody } from '../receivers/webhook.ts';
import { type HookEvent, type Phone, type Push, nothingReceived } from './received.ts';

/** Keeps what a push service and a webhook receive, in the form that the judge reads. */
export function createInbox(pushes: ReceivedPush[], events: WebhookBody[], now: () => Date) {
  const received = nothingReceived();
  const phones = new Map<string, Phone>();
  const taken = { pushes: 0, events: 0 };

  // Delivery is at least once, so a message that comes again under its own id counts once.
  function keep<Message extends { id: string }>(kept: (Message & { at: number })[], message: Message) {
    if (!kept.some(({ id }) => id === message.id)) kept.push({ ...message, at: now().getTime() });
  }

  return {
    received,

    addPhone(endpoint: string, about: Omit<Phone, 'pushes'>): Phone {
      const phone = { ...about, pushes: [] };
      phones.set(endpoint, phone);
      received.phones.push(phone);

      return phone;
    },

    /** Dates whatever has come since the last call with the present time. */
    collect(this: void): void {
      for (const { endpoint, message } of pushes.slice(taken.pushes))
        keep(phones.get(endpoint)?.pushes ?? [], message as Omit<Push, 'at'>);
      for (const event of events.slice(taken.events)) keep<Omit<HookEvent, 'at'>>(received.events, event);

      Object.assign(taken, { pushes: pushes.length, events: events.length });
    },
  };
}
