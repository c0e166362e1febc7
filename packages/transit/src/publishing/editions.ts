import { createHash } from 'node:crypto';
import bindings, { type transit_realtime as Wire } from 'gtfs-realtime-bindings';

const { FeedHeader, FeedMessage } = bindings.transit_realtime;

/** Readers take an older header for a dead feed, so content that has not changed is dated anew after this many seconds. */
const REDATED_AFTER = 30;

/** A feed as it is served until its content changes. */
export interface Edition {
  bytes: Buffer;
  /** The header's time, in Unix seconds. */
  at: number;
  contentHash: string;
}

function encode(entity: Wire.IFeedEntity[], timestamp: number): Uint8Array {
  const header = {
    gtfsRealtimeVersion: '2.0',
    incrementality: FeedHeader.Incrementality.FULL_DATASET,
    timestamp,
  };

  return FeedMessage.encode({ header, entity }).finish();
}

/** Other content always gets a later time, even within one second. */
export function nextEdition(last: Edition | undefined, entities: Wire.IFeedEntity[], now: number): Edition {
  // A message is its fields one after another, so the entities can be cut from under one header and put under another.
  const content = encode(entities, 0).subarray(encode([], 0).length);
  const contentHash = createHash('sha256').update(content).digest('base64url');
  if (last?.contentHash === contentHash && now - last.at < REDATED_AFTER) return last;

  const at = Math.max(now, (last?.at ?? 0) + 1);

  return { bytes: Buffer.concat([encode([], at), content]), at, contentHash };
}
