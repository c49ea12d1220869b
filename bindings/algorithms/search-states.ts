// A* over states that the user defines, for worlds that no map holds. The states are JavaScript values, so it runs in JavaScript.
//
// Guarantee: a cheapest path, if the heuristic never overestimates. It need not be consistent, since closed states are reopened.
// Paper: Hart, Nilsson and Raphael (1968). Among equal priorities, the state with the higher cost so far is expanded first.

import { checkNumber, checkOptions } from '../checks.js';
import { invalid } from '../errors.js';
import { toPath } from '../query/outcome.js';
import { COST_TOLERANCE } from '../runtime/generated/constants.js';
import { Status } from '../runtime/generated/enums.js';
import type { Path } from '../types.js';

const DEFAULT_MAX_WORK = 1e6;
/** A Map holds at most 2 ** 24 entries. */
const MAX_STATES = 16e6;
/** A state is reopened only for a saving that is more than a rounding error. */
const MIN_GAIN = 1 - 1e-14;

/** What `searchStates` searches. Its functions are called as methods, so it may be an instance of a class. */
export interface StateProblem<S> {
  /** The state to start from. */
  start: S;
  /** Lists the states that follow a state, each with the cost of getting there. A cost is at least 0, and Infinity is skipped. */
  successors(state: S): Iterable<readonly [state: S, cost: number]>;
  /** Whether the search may end at this state. */
  isGoal(state: S): boolean;
  /** An estimate of the remaining cost, which must not overestimate. The default is 0. */
  heuristic?(state: S): number;
  /**
   * States with equal keys are the same state. The default is the state itself, compared as a Map compares keys. So states that are
   * objects need a key, unless each exists only once.
   */
  key?(state: S): string | number;
}

/** A state that has been reached. It is also the entry of the open list. */
class StateNode<S> {
  /** The index in the heap, or -1 while the node is closed. */
  position = -1;
  priority: number;

  constructor(
    public state: S,
    public parent: StateNode<S> | undefined,
    public cost: number,
    readonly estimate: number,
  ) {
    this.priority = cost + estimate;
  }

  isBefore(other: StateNode<S>): boolean {
    return this.priority < other.priority || (this.priority === other.priority && this.cost > other.cost);
  }
}

/** A binary heap whose entries know their positions. */
class OpenList<S> {
  private readonly heap: StateNode<S>[] = [];

  /** Adds a node, or moves it up after its cost has fallen. */
  push(node: StateNode<S>): void {
    const { heap } = this;
    let position = node.position < 0 ? heap.length : node.position;
    while (position > 0) {
      const above = heap[(position - 1) >> 1];
      if (!node.isBefore(above)) break;
      this.place(above, position);
      position = (position - 1) >> 1;
    }
    this.place(node, position);
  }

  pop(): StateNode<S> | undefined {
    const { heap } = this;
    const first = heap[0];
    const last = heap.pop();
    if (!last) return undefined;
    first.position = -1;
    if (last === first) return first;
    let position = 0;
    for (let child = 1; child < heap.length; child = 2 * position + 1) {
      if (child + 1 < heap.length && heap[child + 1].isBefore(heap[child])) child++;
      if (!heap[child].isBefore(last)) break;
      this.place(heap[child], position);
      position = child;
    }
    this.place(last, position);
    return first;
  }

  private place(node: StateNode<S>, position: number): void {
    this.heap[position] = node;
    node.position = position;
  }
}

function checkProblem<S>(problem: StateProblem<S>): void {
  if (typeof problem !== 'object' || problem === null) throw invalid('problem', 'an object', problem);
  if (!('start' in problem)) throw invalid('problem.start', 'a state', undefined);
  for (const name of ['successors', 'isGoal', 'heuristic', 'key'] as const) {
    const isOptional = name === 'heuristic' || name === 'key';
    if (typeof problem[name] !== 'function' && !(isOptional && problem[name] === undefined))
      throw invalid(`problem.${name}`, 'a function', problem[name]);
  }
}

function keyOf<S>(problem: StateProblem<S>, state: S): unknown {
  if (!problem.key) return state;
  const key = problem.key(state);
  if (typeof key === 'string' || (typeof key === 'number' && !Number.isNaN(key))) return key;
  throw invalid('The result of key', 'a string or a number', key);
}

function estimateOf<S>(problem: StateProblem<S>, state: S): number {
  return problem.heuristic ? checkNumber('The result of heuristic', problem.heuristic(state), 0) : 0;
}

function statesTo<S>(last: StateNode<S>): S[] {
  const states: S[] = [];
  for (let node: StateNode<S> | undefined = last; node; node = node.parent) states.push(node.state);
  return states.reverse();
}

/**
 * Finds a cheapest path by A* without a map. You supply the states and the moves between them, for example for an
 * endless world, a platformer's jumps or a puzzle.
 *
 * @param query `maxWork` is the most states to expand, a million by default. A path may cost at most `maxCost`.
 * @returns A path whose points are states. If a limit stops the search, it has the status `'none'` and the reason `'limit'`.
 * @throws `INVALID_ARGUMENT` if a cost or an estimate is negative or NaN.
 * @example
 * const path = searchStates({
 *   start: 1,
 *   successors: (number) => [[number + 1, 1], [number * 2, 1]],
 *   isGoal: (number) => number === 10,
 * });
 * console.log(path.points); // [1, 2, 4, 5, 10]
 */
export function searchStates<S>(problem: StateProblem<S>, query?: { maxCost?: number; maxWork?: number }): Path<S> {
  checkProblem(problem);
  const { maxCost = Infinity, maxWork = DEFAULT_MAX_WORK } = checkOptions('the query', query, ['maxCost', 'maxWork']);
  const limit = checkNumber('maxCost', maxCost, 0) * COST_TOLERANCE;
  checkNumber('maxWork', maxWork, 0);
  const nodes = new Map<unknown, StateNode<S>>();
  const open = new OpenList<S>();
  const start = new StateNode(problem.start, undefined, 0, estimateOf(problem, problem.start));
  nodes.set(keyOf(problem, start.state), start);
  let expanded = 0;
  let status: Status = Status.Unreachable;
  // An estimate of Infinity says that no goal can be reached from the state.
  for (let node: StateNode<S> | undefined = start; node && node.priority < Infinity; node = open.pop()) {
    if (node.priority > limit || expanded + 1 > maxWork) {
      status = Status.Limit;
      break;
    }
    expanded++;
    if (problem.isGoal(node.state)) return toPath({ status: Status.Found, cost: node.cost, expanded }, statesTo(node));
    const successors = problem.successors(node.state);
    if (!successors?.[Symbol.iterator])
      throw invalid('The result of successors', 'an array of [state, cost]', successors);
    for (const successor of successors) {
      const step = successor?.[1];
      if (typeof step !== 'number' || !(step >= 0))
        throw invalid('The cost in a successor, [state, cost],', 'a number of at least 0', step);
      const cost: number = node.cost + step;
      if (cost === Infinity) continue;
      const state = successor[0];
      const key = keyOf(problem, state);
      const known = nodes.get(key);
      if (!known) {
        if (nodes.size === MAX_STATES)
          throw invalid('The number of states', `at most ${MAX_STATES}`, MAX_STATES + 1, 'LIMIT_EXCEEDED');
        const reached: StateNode<S> = new StateNode(state, node, cost, estimateOf(problem, state));
        nodes.set(key, reached);
        open.push(reached);
      } else if (cost < known.cost * MIN_GAIN) {
        known.state = state;
        known.parent = node;
        known.cost = cost;
        known.priority = cost + known.estimate;
        open.push(known);
      }
    }
  }
  return toPath({ status, cost: Infinity, expanded }, []);
}
