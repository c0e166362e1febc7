import type { Arrival, Prediction, ScheduleSummary } from '@mannerly/transit/files';
import type { Layout } from '../output.ts';

export const SUMMARY_LAYOUT: Layout<ScheduleSummary> = {
  columns: ['agencies', 'routes', 'stops', 'trips', 'stopTimes', 'warnings'],
};

export const PREDICTION_COLUMNS: (keyof Prediction)[] = [
  'madeAt',
  'tripId',
  'stopId',
  'expectedAt',
  'earliest',
  'latest',
];

export const ARRIVAL_COLUMNS: (keyof Arrival)[] = [
  'routeId',
  'tripId',
  'stopId',
  'arrivedAt',
  'departedAt',
  'delaySeconds',
  'basis',
];
