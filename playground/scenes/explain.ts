// Shows one algorithm, with its index or other data drawn over the map.

import type { Point } from 'wayfast';
import { Board } from '../board.js';
import type { Page, Scene } from '../scene.js';
import { type Drawing, OVERLAYS } from './overlays.js';
import { Runner, type Subject } from './runner.js';
import { SearchView } from './search-view.js';

const FRAME_MS = 6;
/** On a map with more cells than this, the overlay is updated only at the end of a drag. */
const LIVE_CELLS = 2 ** 16;

export function explainScene(page: Page): Scene {
  let isDragging = false;
  const changed = (isDone: boolean): void => {
    isDragging = !isDone;
    runner.onEdit(isDone);
  };
  const board = new Board(page, { map: 'caves', size: 64, hasEnds: true, hasUnit: true, changed });
  const servesJps = !board.lattice.layout;
  const key = page.settings.choice('overlay', Object.keys(OVERLAYS), servesJps ? 'jumps' : 'landmarks');
  const overlay = OVERLAYS[key];
  const head = page.head();
  head.select(
    'Show',
    'overlay',
    Object.fromEntries(Object.entries(OVERLAYS).map(([own, { name }]) => [own, name])),
    key,
    page.restart,
  );
  const runner = new Runner(page, board as Subject<Point>, head);
  const show = head.statistics(overlay.counts);
  const algorithm = overlay.algorithm(board);
  runner.choose(algorithm.name, algorithm);
  const view = new SearchView(board, runner, page.redraw);
  page.group(overlay.name).note(overlay.description);
  board.addControls();
  let drawing: Drawing | undefined;
  let drawn = -1;
  let drawnPlanner = runner.planner;
  return {
    bounds: board.lattice.bounds,
    nudge: board.nudge,
    press: (at, reach) => board.press(at, reach),
    key: (pressed, cursor) => board.key(pressed, cursor),
    update() {
      runner.advance(Infinity, FRAME_MS);
      // A drawing may query its planner, which is disposed when it is replaced.
      if (drawnPlanner !== runner.planner) {
        drawing?.dispose?.();
        [drawing, drawnPlanner] = [undefined, runner.planner];
      }
      if (
        !runner.planner ||
        !runner.path ||
        drawn === runner.revision ||
        (isDragging && board.level.cells.length > LIVE_CELLS)
      )
        return;
      drawn = runner.revision;
      drawing?.dispose?.();
      drawing = overlay.make(board, runner.planner, runner);
      show({ [overlay.counts]: drawing.count });
      page.redraw();
    },
    draw(painter) {
      if (overlay.showsSearch) return view.draw(painter, () => drawing?.draw?.(painter));
      board.draw(painter, ...(drawing?.layer ? [drawing.layer] : []));
      painter.path(runner.path?.points.map(board.centreOf) ?? []);
      drawing?.draw?.(painter);
      board.drawEnds(painter);
    },
    dispose: () => board.map.dispose(),
  };
}
