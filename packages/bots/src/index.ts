import { noticeKind } from '@mannerly/notices';
import { storeKind } from '@mannerly/products';
import type { SourceKind } from '@mannerly/sources';
import { transitKind } from '@mannerly/transit';
import { z } from 'zod';

/** Every kind of source that sources.yaml, the command line and the API know. */
export const SOURCE_KINDS: SourceKind[] = [storeKind, noticeKind, transitKind];

export const sourceKindSchema = z.enum(SOURCE_KINDS.map(({ kind }) => kind));
