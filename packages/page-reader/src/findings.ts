import type { Draft } from './draft.ts';
import type { PageTags } from './markup/page-tags.ts';
import type { Stated } from './stated.ts';
import type { VisiblePage } from './visible/visible-page.ts';

/** What each source on a page says, before they are weighed. */
export interface Findings {
  url: URL | null;
  tags: PageTags;
  stated: Stated | null;
  visible: VisiblePage;
  /** Reading embedded state is dear, so it is asked only to settle a doubt. */
  state: () => Draft | null;
  breadcrumbs: string[];
  storeCurrency: string | null;
}
