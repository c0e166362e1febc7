import type { Routes } from '../http/route.ts';
import { noticeRoutes } from './notices.ts';
import { deliveryRoutes } from './deliveries.ts';
import { productRoutes } from './products.ts';
import { subscriptionRoutes } from './subscriptions.ts';
import { transitRoutes } from './transit.ts';

/** Everything under /api/v1. */
export const API_ROUTES: Routes[] = [
  noticeRoutes,
  productRoutes,
  subscriptionRoutes,
  deliveryRoutes,
  transitRoutes,
];
