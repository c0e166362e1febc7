// What a rider can follow. Notices and measured disruptions go to the same topics.
import { DIRECTIONS, type Interest } from './audience/audience.ts';
import { MODES } from './modes.ts';
import type { Mode } from './notice.ts';

/** The kinds of topic that stand for a part of an operator's network. */
export const PART_KINDS = ['line', 'stop', 'mode', 'direction'];

export function operatorTopic(sourceId: string): string {
  return `operator:${sourceId}`;
}

export function lineTopic(sourceId: string, line: string): string {
  return `line:${sourceId}:${line}`;
}

export function stopTopic(sourceId: string, stopId: string): string {
  return `stop:${sourceId}:${stopId}`;
}

export function modeTopic(sourceId: string, mode: Mode): string {
  return `mode:${sourceId}:${mode}`;
}

export function directionTopic(sourceId: string, line: string, direction: number): string {
  return `direction:${sourceId}:${line}:${direction}`;
}

/** With no interest in any part, it is the whole operator. */
export interface RiderTopic extends Interest {
  topic: string;
  sourceId: string;
}

/** Null for a topic of another kind, such as a product's, or one that names no mode or direction that exists. */
export function readTopic(topic: string): RiderTopic | null {
  const [kind, sourceId = '', ...rest] = topic.split(':');
  const mode = MODES.find((each) => each === rest.join(':'));
  const direction = DIRECTIONS.find((each) => String(each) === rest.at(-1));

  switch (kind) {
    case 'operator':
      return { topic, sourceId: [sourceId, ...rest].join(':') };
    case 'line':
    case 'stop':
      return { topic, sourceId, [kind]: rest.join(':') };
    case 'mode':
      return mode ? { topic, sourceId, mode } : null;
    case 'direction':
      return direction === undefined
        ? null
        : { topic, sourceId, line: rest.slice(0, -1).join(':'), direction };
    default:
      return null;
  }
}
