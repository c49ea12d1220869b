import { List } from '../../core/list';
import { none } from '../../core/memory';
import { Random } from '../../core/random';
import { NONE } from '../common/adjacency-lists';
import { AgentGraph } from '../common/agent-graph';
import { DistanceTable } from '../common/distance-table';
import { EscapeSteps } from '../common/escape-steps';
import { syncWithMap } from '../common/graph-syncing';
import { MapfInstance } from '../common/mapf-instance';
import { RowLog } from '../common/row-log';
import { relativeCostOf } from './relative-cost';
import { MAX_MASK_MOVES, PathMetric, Wavefront } from './wavefront';

/** Scores that only break ties: first in favour of cheaper terrain, and then by direction. */
const CHEAP_SCORE: f64 = 1.0e-6;
const DIRECTION_SCORE: f64 = 1.0e-9;

/**
 * What all tactics share: the units to move, their enemies, and the scoring of moves. A tactic scores each unit's moves
 * in turn, and the squad makes the best one that causes no collision.
 */
@unmanaged
@final
export class Squad {
  graph: AgentGraph;
  /** Reseeded at each call from the seed and the positions of both sides, so that results do not depend on history. */
  random: Random;
  private seed: u64;
  private hash: Random;
  /** Input and output: the units' vertices before the call, and after it. */
  units: List<u32>;
  enemies: List<u32>;
  /** The enemies' vertices, except that an enemy on a blocked cell counts as on the nearest open one. */
  threats: List<u32>;
  /** The units' vertices before the call. */
  positions: List<u32>;
  /** The score of each move of the current unit, with waiting last. */
  scores: List<f64>;
  private wavefronts: List<Wavefront>;
  private escapeSteps: EscapeSteps;
  /** Working memory for `escapeSteps`: 0 at an occupied vertex, and otherwise NONE. */
  private occupants: List<u32>;

  static create(instance: MapfInstance): Squad {
    const scope = instance.scope;
    const squad = scope.make<Squad>();
    squad.graph = instance.graph;
    squad.random = instance.random;
    squad.seed = instance.random.state;
    squad.hash = scope.make<Random>();
    squad.threats = scope.list<u32>();
    squad.escapeSteps = EscapeSteps.create(instance.graph);
    squad.occupants = scope.list<u32>();
    squad.units = scope.list<u32>();
    squad.enemies = scope.list<u32>();
    squad.positions = scope.list<u32>();
    squad.scores = scope.list<f64>();
    squad.wavefronts = scope.list<Wavefront>();
    return squad;
  }

  /** Prepares for one tick's moves. A call of `end` must follow. */
  begin(): void {
    const random = this.random;
    this.escapeSteps.closeAll();
    syncWithMap(this.graph, none<RowLog>());
    this.positions.copyFrom(this.units);
    this.threats.length = 0;
    for (let enemy: u32 = 0; enemy < this.enemies.length; enemy++)
      this.threats.push(this.nearestOpenVertex(this.enemies.at(enemy)));
    random.state = this.seed;
    for (let unit: u32 = 0; unit < this.positions.length; unit++) {
      random.state = random.next() + <u64>this.positions.at(unit);
      if (!this.graph.isOpen(this.positions.at(unit))) this.openEscapeSteps(this.positions.at(unit));
    }
    for (let enemy: u32 = 0; enemy < this.enemies.length; enemy++)
      random.state = random.next() + <u64>this.enemies.at(enemy);
  }

  /** Moves units off blocked cells, even if the tactic had no move for them. */
  end(): void {
    for (let unit: u32 = 0; unit < this.units.length; unit++) {
      if (this.units.at(unit) !== this.positions.at(unit) || this.graph.isOpen(this.positions.at(unit))) continue;
      this.beginScores(unit);
      this.move(unit);
    }
  }

  /** Returns the vertex itself if it is open, or if no open vertex can be found. */
  nearestOpenVertex(vertex: u32): u32 {
    const exit = this.graph.isOpen(vertex) ? vertex : this.escapeSteps.nearestExit(vertex, none<List<u32>>());
    return exit === NONE ? vertex : exit;
  }

  private openEscapeSteps(vertex: u32): void {
    const occupants = this.occupants;
    if (!occupants.length) {
      occupants.resize(this.graph.count);
      occupants.fill(NONE);
    }
    this.markOccupants(0);
    this.escapeSteps.open(vertex, occupants, none<DistanceTable>());
    this.markOccupants(NONE);
  }

  private markOccupants(mark: u32): void {
    for (let unit: u32 = 0; unit < this.positions.length; unit++) this.occupants.set(this.positions.at(unit), mark);
    for (let enemy: u32 = 0; enemy < this.enemies.length; enemy++) this.occupants.set(this.enemies.at(enemy), mark);
  }

  wavefrontAt(index: u32): Wavefront {
    while (index >= this.wavefronts.length) this.wavefronts.push(Wavefront.create(this.graph));
    return this.wavefronts.at(index);
  }

  /** Restarts the wavefront with this index from all of the sources. */
  startWavefront(index: u32, sources: List<u32>, metric: PathMetric): Wavefront {
    const wavefront = this.wavefrontAt(index).clear(metric);
    for (let source: u32 = 0; source < sources.length; source++) wavefront.add(sources.at(source));
    return wavefront;
  }

  /**
   * Resets the scores for a unit to tiny tie-breaking values, and returns its number of steps, which is also the index
   * of waiting. A call knows no headings, so ties go by a fixed order of directions. That keeps a unit on a straight
   * line.
   */
  beginScores(unit: u32): u32 {
    const graph = this.graph;
    const from = this.positions.at(unit);
    const count = graph.successors.degreeOf(from);
    this.scores.resize(count + 1);
    for (let move: u32 = 0; move <= count; move++) {
      const preference = this.directionPreference(from, graph.successors.moveAt(from, move));
      this.scores.set(move, CHEAP_SCORE / relativeCostOf(graph, from, move) + DIRECTION_SCORE * preference);
    }
    return count;
  }

  /** A value in [0, 1) that depends on the seed and the step's direction, or on its end vertex if it has no length. */
  private directionPreference(from: u32, to: u32): f64 {
    const geometry = this.graph.geometry;
    const dx = <i64>Math.sign(geometry.deltaX(from, to));
    const dy = <i64>Math.sign(geometry.deltaY(from, to));
    this.hash.state = this.seed + <u64>(dx || dy || from === to ? 3 * dx + dy + 4 : <i64>to + 9);
    return this.hash.fraction();
  }

  /** Whether a move is in a set that `Wavefront.movesTo` returned for the source `from`. */
  containsMove(moves: u32, from: u32, move: u32): bool {
    const count = this.graph.successors.degreeOf(from);
    if (move >= count) return false;
    return count <= MAX_MASK_MOVES ? <bool>((moves >> move) & 1) : moves === move + 1;
  }

  addScore(move: u32, amount: f64): void {
    this.scores.set(move, this.scores.at(move) + amount);
  }

  /** Adds to the score of each move in a set that `Wavefront.movesTo` returned for the current unit. */
  addScoreToMoves(moves: u32, amount: f64): void {
    if (this.scores.length - 1 <= MAX_MASK_MOVES) for (; moves; moves &= moves - 1) this.addScore(ctz(moves), amount);
    else if (moves) this.addScore(moves - 1, amount);
  }

  /**
   * Makes the unit's best collision-free move. Units that have not moved yet count as waiting, so waiting is always
   * possible. A unit on a blocked cell waits only if it must.
   */
  move(unit: u32): void {
    const from = this.positions.at(unit);
    let bestScore = -Infinity;
    for (let move: u32 = 0; move < this.scores.length; move++) {
      const to = this.graph.successors.moveAt(from, move);
      if (to === from && !this.graph.isOpen(from)) continue;
      if (this.scores.at(move) <= bestScore || !this.isFree(unit, to)) continue;
      bestScore = this.scores.at(move);
      this.units.set(unit, to);
    }
  }

  isFree(unit: u32, to: u32): bool {
    for (let other: u32 = 0; other < this.units.length; other++) {
      if (
        other !== unit &&
        this.graph.collide(this.positions.at(unit), to, this.positions.at(other), this.units.at(other))
      )
        return false;
    }
    return to === this.positions.at(unit) || !this.enemies.includes(to);
  }
}
