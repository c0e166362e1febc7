import type * as z from 'zod';
import type { MODES } from './modes.ts';
import type {
  NOTICE_STATUSES,
  noticeRecord,
  revisionRecord,
  selectorRecord,
  wordingRecord,
} from './record.ts';

export type Mode = (typeof MODES)[number];
export type NoticeStatus = (typeof NOTICE_STATUSES)[number];

/** A part of an operator's network. All of its fields must fit, so one with none is the whole network. */
export type Selector = z.output<typeof selectorRecord>;

/** What one source says about an incident, at one time. */
export type Wording = z.output<typeof wordingRecord>;
export type Period = Wording['periods'][number];

/** A wording, and whether it says that the trouble is over. */
export type Statement = Wording & { ended: boolean };

export type Notice = z.output<typeof noticeRecord>;
export type NoticeRevision = z.output<typeof revisionRecord>;
