import type { Fix } from '@mannerly/bots';
import type { SourceStatus } from '@mannerly/sources';
import { Pause, Play } from 'lucide-react';
import { type Json, request } from '../api/client.ts';
import { Badge, type Tone } from '../ui/text.tsx';
import type { Entry } from './draft.ts';
import { ActionButton } from './forms.tsx';

export type Source = Json<SourceStatus>;

export interface SourceSettings {
  entry: Entry;
  overridden: string[];
  fix: Fix | null;
  upload: string | null;
}

export const STATES: Record<Source['state'], [string, Tone]> = {
  ok: ['Healthy', 'good'],
  waiting: ['Waiting', 'plain'],
  held: ['Change held', 'warn'],
  failing: ['Failing', 'bad'],
  closed: ['Backing off', 'warn'],
  paused: ['Paused', 'plain'],
  stopped: ['Stopped', 'plain'],
};

export function needsAttention({ state, warning }: Source): boolean {
  return ['held', 'failing', 'closed'].includes(state) || warning !== null;
}

export function sourcePath(id: string): string {
  return `/sources/${encodeURIComponent(id)}`;
}

export function changeSource(id: string, patch: Entry): Promise<Source> {
  return request('PATCH', `${sourcePath(id)}?override=true`, { entry: patch });
}

export function StateBadge({ source }: { source: Source }) {
  const [text, tone] = STATES[source.state];

  return <Badge tone={tone}>{text}</Badge>;
}

export function PauseButton({ source, onDone }: { source: Source; onDone: () => Promise<unknown> }) {
  const isPaused = source.state === 'paused';
  if (source.state === 'stopped') return <></>;

  return (
    <ActionButton
      action={() =>
        request('POST', `${sourcePath(source.id)}/${isPaused ? 'resume' : 'pause'}`).then(() => onDone())
      }
    >
      {isPaused ? <Play /> : <Pause />} {isPaused ? 'Resume' : 'Pause'}{' '}
      <span className="unseen">{source.name}</span>
    </ActionButton>
  );
}
