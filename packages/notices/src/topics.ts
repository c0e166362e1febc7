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
