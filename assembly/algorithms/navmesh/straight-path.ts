// The last stage of a query, named after Detour's findStraightPath: turns a search's path into the points that the user gets.

import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { Records } from '../../core/records';
import { Mesh } from '../../domains/navmesh/mesh';
import { Poly } from '../../domains/navmesh/poly';
import { toleranceAt } from '../../domains/navmesh/precision';
import { nudgeOffThinWall } from '../../domains/navmesh/thin-walls';
import { distanceToSegment } from '../../geometry/segments';
import { StraightPoint } from '../../search/mesh-result';
import { SearchContext } from '../../search/search-context';
import { pathCost } from './path-cost';

/**
 * Sets the result's `straightPath`, and returns its cost. It begins and ends at the points that the user asked for, even if
 * those are slightly off the mesh, and has no points at which it goes straight on, other than the ends of links.
 */
export function makeStraightPath(context: SearchContext): f64 {
  const query = context.meshQuery;
  const result = context.meshResult;
  const points = context.scratch.records<StraightPoint>();
  const length = result.walkedLength;
  const linkCost = result.linkCost;
  result.straightPath = points;
  copyWithRequestedEnds(context, length > query.mesh.tolerance || result.takesLinks, points);
  const straightLength = walkedLength(points);
  if (!query.mesh.isWeighted) return straightLength + linkCost;
  if (length === 0) return straightLength * query.start.polys.at(0).cost + linkCost;
  return (pathCost(context) - linkCost) * (straightLength / length) + linkCost;
}

function walkedLength(points: Records<StraightPoint>): f64 {
  let total: f64 = 0;
  for (let offset = points.first; offset < points.last; offset += points.size) {
    const next = points.at(offset + points.size);
    if (points.at(offset).linkId === 0) total += points.at(offset).distanceTo(next.x, next.y);
  }
  return total;
}

/** `hasMoved` is false if the path has no length to speak of. */
function copyWithRequestedEnds(context: SearchContext, hasMoved: bool, points: Records<StraightPoint>): void {
  const query = context.meshQuery;
  const mesh = query.mesh;
  const start = query.start;
  const result = context.meshResult;
  const path = result.path;
  const first = path.at(path.first);
  const nearby = mesh.hasTwoSidedPoints ? context.scratch.list<Poly>() : none<List<Poly>>();
  // The offset of the start, or of the last link's exit.
  let walkStart = points.first;
  append(points, start.requestedX, start.requestedY);
  if (first.distanceTo(start.requestedX, start.requestedY) > 0) append(points, first.x, first.y);
  for (let offset = path.first + path.size; offset < path.last; offset += path.size) {
    const edge = path.at(offset).edge;
    const point = append(points, path.at(offset).x, path.at(offset).y);
    const entry = path.at(offset).linkEntry;
    if (exists(entry)) {
      removeRedundantPoints(mesh, points, walkStart);
      if (walkStart === points.first && isOnlyRounding(mesh, points, walkStart)) points.pop();
      points.at(points.last).linkId = <f64>entry.link.id;
      walkStart = points.end;
    } else if (
      mesh.hasTwoSidedPoints &&
      points.last !== walkStart &&
      (mesh.isShared(edge) || mesh.isShared(edge.next))
    ) {
      nudgeOffThinWall(mesh, edge.poly, point, nearby);
    }
  }
  const last = path.at(path.last);
  const end = append(points, last.x, last.y);
  if (result.goal && query.within === 0 && !query.hasSubstituteGoals) {
    const goal = query.goals.at(result.goal);
    appendIfNew(points, goal.requestedX, goal.requestedY);
  } else if (hasMoved) {
    nudgeOffThinWall(mesh, last.edge.poly, end, nearby);
  } else {
    appendIfNew(points, start.requestedX, start.requestedY);
  }
  removeRedundantPoints(mesh, points, walkStart);
  if (walkStart !== points.first && isOnlyRounding(mesh, points, walkStart)) points.remove(walkStart);
}

/**
 * Whether the points from `first` on are two that differ only by a rounding error. A unit that has stored the entry of a link
 * as its position must be told to take the link, and not to walk to it again.
 */
function isOnlyRounding(mesh: Mesh, points: Records<StraightPoint>, first: u32): bool {
  if (points.last !== first + points.size) return false;
  const from = points.at(first);
  const to = points.at(points.last);
  return from.distanceTo(to.x, to.y) <= 2 * max(toleranceAt(mesh, from.x, from.y), toleranceAt(mesh, to.x, to.y));
}

function append(points: Records<StraightPoint>, x: f64, y: f64): StraightPoint {
  const point = points.at(points.add());
  point.moveTo(x, y);
  point.linkId = 0;
  return point;
}

/** Replaces the last point if it is at the same position, so that a requested -0 stays -0. */
function appendIfNew(points: Records<StraightPoint>, x: f64, y: f64): void {
  if (points.at(points.last).distanceTo(x, y) > 0) append(points, x, y);
  else points.at(points.last).moveTo(x, y);
}

/**
 * In the walk from the point `first` on, removes the points at which it goes straight on, and those that are only a rounding
 * error away from an end. A unit that stored such a point as its next start would otherwise never get any farther.
 */
function removeRedundantPoints(mesh: Mesh, points: Records<StraightPoint>, first: u32): void {
  const size = points.size;
  const start = points.at(first);
  const end = points.at(points.last);
  const nearStart = 2 * toleranceAt(mesh, start.x, start.y);
  const nearEnd = 2 * toleranceAt(mesh, end.x, end.y);
  let last = points.last;
  while (last - size > first && points.at(last - size).distanceTo(end.x, end.y) <= nearEnd) last -= size;
  if (last !== points.last) points.copy(points.last, last);
  let kept = first;
  for (let offset = kept + size; offset < last; offset += size) {
    if (kept === first && points.at(offset).distanceTo(start.x, start.y) <= nearStart) continue;
    if (distanceToSegment(points.at(kept), points.at(offset + size), points.at(offset)) <= mesh.tolerance) continue;
    kept += size;
    if (offset !== kept) points.copy(offset, kept);
  }
  if (points.at(kept).distanceTo(points.at(last).x, points.at(last).y) > 0) kept += size;
  if (last !== kept) points.copy(last, kept);
  points.end = kept + size;
}
