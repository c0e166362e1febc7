export {
  type Robots,
  type RobotsCache,
  type RobotsFile,
  createRobotsCache,
  forgetOldRobots,
} from './cache.ts';
export { MAX_ROBOTS_BYTES, matchesPathPattern, parseRobots } from './rules.ts';
