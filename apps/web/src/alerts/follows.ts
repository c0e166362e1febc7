import type { Hours } from '@mannerly/alerts';
import { ApiError, request } from '../api/client.ts';
import { deviceStorage } from '../api/device-storage.ts';
import { type Follow, readDevice, updateDevice, useDevice, withDevice } from './device.ts';
import { PushProblem, isAllowed, pushAddress, serverKey } from './push.ts';
import { saveFollows, withCurrentTopics } from './subscription.ts';

export type { Follow };

/** What the server has confirmed, under each topic's current name. */
export function useFollows(): Follow[] {
  return useDevice().follows;
}

/** The server said no, so it has changed nothing. After any other failure it may have. */
function isRefusal(error: unknown): error is ApiError {
  return error instanceof ApiError && error.status < 500;
}

async function change(
  address: PushSubscriptionJSON | undefined,
  edit: (follows: Follow[]) => Follow[],
  hours?: Hours | null,
): Promise<void> {
  await withDevice(async (before) => {
    const save = () => saveFollows(edit(before.follows), hours);
    let isInDoubt = before.change !== undefined;

    // Written first, so that the next visit can put things right even if this page is closed.
    updateDevice({ address: address ?? before.address, change: before.change ?? 'sent' });

    try {
      await save().catch((error: unknown) => {
        if (isRefusal(error)) throw error;
        isInDoubt = true;

        return save();
      });
    } catch (error) {
      updateDevice({ change: isInDoubt ? 'unconfirmed' : undefined });
      throw error;
    }
  });
}

/** Asks for no permission, so it needs no tap. */
async function addressIfAllowed(): Promise<PushSubscriptionJSON | undefined> {
  return isAllowed() ? pushAddress().catch(() => undefined) : undefined;
}

export async function follow(added: Follow): Promise<void> {
  // Without storage, the server would push what this browser could never show or remove.
  if (!deviceStorage) throw new PushProblem('unsupported');

  await change(await pushAddress(), (follows) => [
    ...follows.filter(({ topic }) => topic !== added.topic),
    added,
  ]).catch((error: unknown) => {
    throw isRefusal(error) && error.message.startsWith(added.topic) ? new PushProblem('unknown') : error;
  });
}

export async function unfollow(topic: string): Promise<void> {
  await change(await addressIfAllowed(), (follows) => follows.filter((each) => each.topic !== topic));
}

/** Null for any time. */
export async function setHours(hours: Hours | null): Promise<void> {
  await change(await addressIfAllowed(), (follows) => follows, hours);
}

/**
 * Makes the server hold what this browser shows. It runs at each visit: the push address may have changed, the server
 * may have been restored from a backup, the last change may have gone unanswered, or a topic may have a new name.
 */
export async function renewIfLost(): Promise<void> {
  await serverKey().catch(() => {});
  if (readDevice().follows.length === 0 && !readDevice().change) return;

  const address = await addressIfAllowed();

  await withDevice(async (device) => {
    updateDevice({ address: address ?? device.address, change: device.change && 'unconfirmed' });
    await saveFollows(await withCurrentTopics(device.follows));
  });
}

/** Call it from a tap. It asks for permission again if that was withdrawn. */
export async function restoreAlerts(): Promise<void> {
  if (readDevice().follows.length > 0) await pushAddress();
  await renewIfLost();
}

export async function sendTest(): Promise<void> {
  await restoreAlerts();

  const { id, token } = readDevice().holder!;
  await request('POST', `/subscriptions/${id}/test`, undefined, token).catch((error: unknown) => {
    throw new PushProblem(isRefusal(error) && error.status === 429 ? 'tooSoon' : 'notSent');
  });
}
