// What a unit that follows a path needs to know about edits. The workspace holds the rest of its route.

import { Area } from '../maps/edit-journal';
import { Workspace } from '../search/workspace';
import { mayHaveShortened, mayHaveTouched } from './edit-bounds';

/** Past this many edits, walking the route is quicker than looking for each. */
const MOST_EDITS: u64 = 8;

/** Whether an edit since `revision` may have changed a step of the route. */
export function isRouteEdited(workspace: Workspace, revision: f64): bool {
  const journal = workspace.anySpace.journal;
  let isTouched = journal.revision - <u64>revision > MOST_EDITS;
  for (let next = <u64>revision; next < journal.revision && !isTouched; next++)
    isTouched = touches(workspace, journal.editAfter(next));
  return isTouched;
}

/**
 * Whether an edit since `revision` lies close enough to matter to a way from the start to the goal that costs `cost`.
 * A new wall or a higher cost cannot make a short cut, so it counts only if `countsRises` is set.
 */
export function isEditInRange(workspace: Workspace, revision: f64, cost: f64, countsRises: bool): bool {
  const space = workspace.anySpace;
  return countsRises
    ? mayHaveTouched(space, <u64>revision, workspace.start, workspace.goal, cost)
    : mayHaveShortened(space, <u64>revision, workspace.start, workspace.goal, cost);
}

/** The address of the cost of each step of the route, which is Infinity for one that is cut. Valid until the next search. */
export function priceSteps(workspace: Workspace): usize {
  const route = workspace.route;
  const space = workspace.anySpace;
  const costs = workspace.steps.costs;
  costs.reserve(route.length);
  for (let index: u32 = 1; index < route.length; index++)
    costs.set(index - 1, space.stepCost(route.at(index - 1), route.at(index)));
  return costs.data;
}

function touches(workspace: Workspace, edit: Area): bool {
  const route = workspace.route;
  if (workspace.isGraph) return route.includes(edit.left);
  const layer = workspace.anySpace.layer;
  const area = layer.areaRound(edit, 1);
  const first = layer.grid.cellAt(area.left, area.top);
  const span = layer.grid.cellAt(area.right, area.bottom) - first;
  for (let index: u32 = 0; index < route.length; index++) {
    const cell = route.at(index);
    if (cell - first <= span && layer.grid.columnOf(cell) >= area.left && layer.grid.columnOf(cell) <= area.right)
      return true;
  }
  return false;
}
