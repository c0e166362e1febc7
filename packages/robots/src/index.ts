export {
  type Robots,
  type RobotsCache,
  type RobotsFile,
  cachedRobots,
  createRobotsCache,
  forgetOldRobots,
} from './cache.ts';
export { MAX_ROBOTS_BYTES, matchesPathPattern, parseRobots } from './rules.ts';
