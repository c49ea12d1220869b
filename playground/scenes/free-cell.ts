// Finds a place for a unit that a wall has been drawn over.

import type { Grid, Point } from 'wayfast';

/** The walkable cell nearest to `from` that is not taken. It searches squares of growing size around `from`. */
export function findFreeCell(map: Grid, from: Point, isTaken: (cell: Point) => boolean): Point | undefined {
  for (let radius = 0; radius < Math.max(map.width, map.height); radius++)
    for (let aside = 0; aside <= radius; aside++)
      for (const far of [-radius, radius])
        for (const near of [-aside, aside]) {
          const cells = [
            { x: from.x + far, y: from.y + near },
            { x: from.x + near, y: from.y + far },
          ];
          const free = cells.find((cell) => map.isWalkable(cell) && !isTaken(cell));
          if (free) return free;
        }
  return undefined;
}
