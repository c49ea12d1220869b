import type { NodeNavigator } from '../query/node-navigator.js';
import { mayHavePath, type NodeView } from '../query/node-view.js';
import { NO_STEP } from '../query/solver.js';

/** Wraps a navigator so that it returns no step if the map's connected components show that the goal is unreachable. */
export function withReachabilityCheck(view: NodeView<unknown>, inner: NodeNavigator): NodeNavigator {
  view.updateComponents();
  let [lastStep, lastGoal, revision] = [NO_STEP, NO_STEP, view.revision];
  let { isSymmetric } = view;
  return {
    expanded: inner.expanded,
    next(here, goal) {
      if (revision !== view.revision) [lastStep, revision, isSymmetric] = [NO_STEP, view.revision, view.isSymmetric];
      // A step that can be taken back keeps the unit in its component, so the last check still holds.
      const isChecked = isSymmetric && here === lastStep && goal === lastGoal;
      lastStep = isChecked || mayHavePath(view, here, goal) ? inner.next(here, goal) : NO_STEP;
      lastGoal = goal;
      return lastStep;
    },
  };
}
