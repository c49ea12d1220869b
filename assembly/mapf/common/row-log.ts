import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { StepList } from '../../domains/step-list';
import { AdjacencyLists, NONE } from './adjacency-lists';
import { Archive } from './archive';
import { MAX_STEP_COST } from './cost-model';

/** Copies of some rows of adjacency lists, in ascending order of their vertices. */
@unmanaged
@final
export class RowLog {
  /** For a log of the rows that an edit has replaced: the graph's `cheapestStep` before that edit. */
  cheapestStep: f64;
  vertices: List<u32>;
  /** For each row, its straight degree and its degree. */
  private degrees: List<u32>;
  /** The steps of all rows. Their costs are 1 if the lists had none. */
  private steps: StepList;

  static create(scope: AllocationScope): RowLog {
    const log = scope.make<RowLog>();
    log.vertices = scope.list<u32>();
    log.degrees = scope.list<u32>();
    log.steps = StepList.within(scope);
    return log;
  }

  clear(): void {
    this.vertices.length = this.degrees.length = 0;
    this.steps.clear();
  }

  /** Frees the memory of a log that may have been large. */
  release(): void {
    this.vertices.release();
    this.degrees.release();
    this.steps.nodes.release();
    this.steps.costs.release();
  }

  add(adjacency: AdjacencyLists, vertex: u32, withCosts: bool): void {
    const degree = adjacency.degreeOf(vertex);
    const steps = this.steps;
    this.degrees.reserve(this.degrees.length + 2);
    steps.nodes.reserve(steps.length + degree);
    steps.costs.reserve(steps.length + degree);
    this.vertices.push(vertex);
    this.degrees.push(adjacency.straightDegreeOf(vertex));
    this.degrees.push(degree);
    for (let index: u32 = 0; index < degree; index++)
      steps.add(adjacency.at(vertex, index), withCosts ? adjacency.costAt(vertex, index) : 1.0);
  }

  /** Replaces the contents by the rows that the lists now have for the vertices of another log. */
  copySameRows(other: RowLog, adjacency: AdjacencyLists): void {
    this.clear();
    for (let index: u32 = 0; index < other.vertices.length; index++)
      this.add(adjacency, other.vertices.at(index), adjacency.hasCosts);
  }

  /** Puts the rows back. `row` is working memory. */
  writeTo(adjacency: AdjacencyLists, row: StepList): void {
    for (let index: u32 = 0, step: u32 = 0; index < this.vertices.length; index++) {
      row.clear();
      for (; row.length < this.degrees.at(2 * index + 1); step++)
        row.add(this.steps.nodeAt(step), this.steps.costAt(step));
      adjacency.write(this.vertices.at(index), row, this.degrees.at(2 * index));
    }
  }

  transfer(archive: Archive): void {
    const degrees = this.degrees;
    const steps = this.steps;
    archive.vertexSet(this.vertices);
    degrees.resize(2 * this.vertices.length);
    for (let index: u32 = 0, step: u32 = 0; index < this.vertices.length; index++) {
      const degree = archive.count(degrees.at(2 * index + 1));
      degrees.set(2 * index + 1, degree);
      degrees.set(2 * index, archive.below(degrees.at(2 * index), degree + 1));
      for (const end = step + degree; step < end; step++) {
        if (archive.isLoading) steps.add(NONE, 0);
        archive.lastVertex = this.vertices.at(index);
        archive.lastCost = 0;
        archive.costedVertex(steps.nodeAt(step), steps.costAt(step));
        archive.check(archive.lastCost >= 0 && archive.lastCost <= 2 * MAX_STEP_COST);
        steps.put(step, archive.lastVertex, archive.lastCost);
      }
    }
  }
}
