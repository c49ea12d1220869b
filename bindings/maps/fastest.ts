// The default planner of a grid: jump point search where it pays, A* elsewhere.

import type { Solver } from '../jobs/solver.js';
import type { GridView } from './grid-view.js';
import { jpsOnGrid } from './jumps.js';

/** Where more of the cells than this are jump points, jumps are too short to repay their overhead. */
const MOST_CLUTTER = 0.07;
/** The choice is made again once edits have covered this share of the map. */
const CHANGE_WORTH_A_LOOK = 1 / 64;

export function fastestOnGrid(view: GridView): Solver {
  const { store } = view;
  const plain = view.aStar();
  let chosen = plain;
  let nextLook = 0;
  const choose = (): Solver => {
    if (store.editedCells >= nextLook && view.isUniform) {
      chosen = view.arena.core.clutterOf(view.space) > MOST_CLUTTER ? plain : jpsOnGrid(view);
      nextLook = store.editedCells + store.frame.width * store.frame.height * CHANGE_WORTH_A_LOOK;
    }
    return chosen;
  };
  return {
    prepare: () => choose().prepare?.(),
    // Cells may be hidden during any other question, and the choice must not be made from that.
    begin: (workspace, isSimple) => (isSimple ? choose() : plain).begin(workspace, isSimple),
  };
}
