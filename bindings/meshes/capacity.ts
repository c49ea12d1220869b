import { invalid } from '../errors.js';

/** A point takes about 1 kB of the JavaScript heap, whose exhaustion cannot be caught, and twice that during a build. */
export const MOST_POINTS: number = 2 ** 20;

export function checkPointCount(count: number, name = "A mesh's points"): void {
  if (count > MOST_POINTS) throw invalid(name, `at most ${MOST_POINTS}`, count, 'LIMIT_EXCEEDED');
}

export function countPoints(loops: readonly (readonly unknown[])[]): number {
  return loops.reduce((sum, loop) => sum + loop.length, 0);
}
