export {
  type JobHandler,
  type JobQueue,
  type Queues,
  type RunningWorker,
  type WorkOptions,
  openQueues,
} from './queues.ts';
