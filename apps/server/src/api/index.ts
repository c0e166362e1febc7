import type { Routes } from '../http/route.ts';

/** Everything under /api/v1. */
export const API_ROUTES: Routes[] = [];
