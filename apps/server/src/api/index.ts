import type { Routes } from '../http/route.ts';
import { noticeRoutes } from './notices.ts';
import { deliveryRoutes } from './deliveries.ts';
import { hostRoutes } from './hosts.ts';
import { merchantRequestRoutes } from './merchant-requests.ts';
import { overviewRoutes } from './overview.ts';
import { productRoutes } from './products.ts';
import { siteRoutes } from './site.ts';
import { sourceFileRoutes } from './source-files.ts';
import { sourceSettingRoutes } from './source-settings.ts';
import { sourceRoutes } from './sources.ts';
import { subscriptionRoutes } from './subscriptions.ts';
import { transitRoutes } from './transit.ts';

/** Everything under /api/v1. */
export const API_ROUTES: Routes[] = [
  noticeRoutes,
  productRoutes,
  subscriptionRoutes,
  deliveryRoutes,
  transitRoutes,
  sourceRoutes,
  sourceSettingRoutes,
  sourceFileRoutes,
  overviewRoutes,
  hostRoutes,
  merchantRequestRoutes,
  siteRoutes,
];
