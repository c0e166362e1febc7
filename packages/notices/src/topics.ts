// What a rider can follow. Notices and measured disruptions go to the same topics.

export function operatorTopic(sourceId: string): string {
  return `operator:${sourceId}`;
}

export function lineTopic(sourceId: string, line: string): string {
  return `line:${sourceId}:${line}`;
}

export function stopTopic(sourceId: string, stopId: string): string {
  return `stop:${sourceId}:${stopId}`;
}

export interface RiderTopic {
  topic: string;
  sourceId: string;
  /** With neither, it is the whole operator. */
  line?: string;
  stop?: string;
}

/** Null for a topic of another kind, such as a product's. */
export function readTopic(topic: string): RiderTopic | null {
  const [kind, sourceId = '', ...rest] = topic.split(':');

  if (kind === 'operator') return { topic, sourceId: [sourceId, ...rest].join(':') };

  return kind === 'line' || kind === 'stop' ? { topic, sourceId, [kind]: rest.join(':') } : null;
}
