import { List } from '../../core/list';
import { StepList } from '../../domains/step-list';
import { HashedNodes } from '../../search/hashed-nodes';
import { Scratch } from '../../search/scratch';

/** The working memory for building an abstraction. It holds nothing from one call of the builder to the next. */
@unmanaged
@final
export class BuilderScratch {
  /** For `Abstraction.listNeighbours`: its result, the steps into the node, and the index of each neighbour in the result. */
  neighbours: StepList;
  entering: StepList;
  neighbourIndexes: HashedNodes;
  /** For making a group: its members, the nodes that might join, and a bit for each pair of those that is connected. */
  members: List<u32>;
  candidates: List<u32>;
  connections: List<u32>;
  /** For linking a group: its new words, each neighbour's distance and the index of its edge, and the ranks that sort the edges. */
  words: List<u32>;
  edgeIndexes: HashedNodes;
  ranks: List<f64>;

  static create(scratch: Scratch): BuilderScratch {
    const own = scratch.make<BuilderScratch>();
    own.neighbours = scratch.steps();
    own.entering = scratch.steps();
    own.neighbourIndexes = scratch.hashedNodes();
    own.members = scratch.list<u32>();
    own.candidates = scratch.list<u32>();
    own.connections = scratch.list<u32>();
    own.words = scratch.list<u32>();
    own.edgeIndexes = scratch.hashedNodes();
    own.ranks = scratch.list<f64>();
    return own;
  }
}
