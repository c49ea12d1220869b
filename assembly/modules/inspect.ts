// Read-only views of a search, for drawing. Each gives how many numbers it has put at `viewData(scratch)`.

import { List } from '../base/list';
import { Estimate } from '../heuristics/estimate';
import { Lister, Marker, visitReached } from '../heuristics/snapshot';
import { ENTERING, LEAVING } from '../maps/edge-table';
import { Graph } from '../maps/graph';
import { GridLayer } from '../maps/grid-layer';
import { Face } from '../maps/mesh/face';
import { ChannelSearch } from '../planners/mesh/channel-search';
import { channelOfRoute, channelOfStops } from '../planners/mesh/channels';
import { Funnel } from '../planners/mesh/funnel';
import { Quest } from '../planners/mesh/quest';
import { Swarm } from '../planners/stochastic/swarm';
import { Part, Workspace } from '../search/workspace';

function emptied(scratch: Workspace): List<f64> {
  scratch.pending.costs.length = 0;
  return scratch.pending.costs;
}

export function viewData(scratch: Workspace): usize {
  return scratch.pending.costs.data;
}

function listerFor<Space>(watched: Workspace, side: u32, scratch: Workspace): Lister<Space> {
  const lister = scratch.part<Lister<Space>>(Part.Extra);
  scratch.pose(changetype<usize>(watched.space<Space>()), watched.isGraph, watched.start, watched.within, Infinity);
  for (let index: u32 = 0; index < watched.goals.length; index++) scratch.goals.push(watched.goals.at(index));
  lister.estimate = scratch.part<Estimate<Space>>(Part.Heuristic);
  lister.estimate.init(scratch, watched.metric, 1, side);
  lister.rows = emptied(scratch);
  return lister;
}

/** `places` are the nodes of an index's vertices, or none. */
export function listNodes(
  watched: Workspace,
  isBackward: bool,
  places: List<u32>,
  first: u32,
  end: u32,
  scratch: Workspace,
): u32 {
  if (isBackward && !watched.isTwoSided) return 0;
  const source = isBackward ? watched.other : watched;
  const side = isBackward ? ENTERING : LEAVING;
  if (!source.store) return 0;
  if (watched.isGraph) visitReached(source, places, first, end, listerFor<Graph>(source, side, scratch));
  else visitReached(source, places, first, end, listerFor<GridLayer>(source, side, scratch));
  return scratch.pending.costs.length;
}

/** A byte for each node. */
export function markNodes(watched: Workspace, places: List<u32>, nodeCount: u32, scratch: Workspace): void {
  const room = emptied(scratch);
  room.resize((nodeCount >> 3) + 1);
  memory.fill(room.data, 0, nodeCount);
  if (watched.isTwoSided) visitReached(watched.other, places, 0, nodeCount, changetype<Marker>(room.data));
  visitReached(watched, places, 0, nodeCount, changetype<Marker>(room.data));
}

/** Of an ant colony: nodes, each with how many times as tempting it is as bare ground. */
export function listScents(watched: Workspace, scratch: Workspace): u32 {
  const rows = emptied(scratch);
  const records = Swarm.of(watched).walker.pheromone.scents.records;
  for (let offset = records.first; offset < records.end; offset += records.size) {
    rows.push(records.at(offset).node);
    rows.push(1 + records.at(offset).strength);
  }
  return rows.length;
}

/** Of any swarm. */
export function listBestPath(watched: Workspace, scratch: Workspace): u32 {
  const rows = emptied(scratch);
  const swarm = Swarm.of(watched);
  for (let index: u32 = 0; index < swarm.best.length && swarm.bestCost < Infinity; index++)
    rows.push(swarm.best.at(index));
  return rows.length;
}

function listCorners(face: Face, rows: List<f64>): void {
  rows.push(face.count);
  for (let index: u32 = 0; index < face.count; index++) {
    rows.push(face.edgeAt(index).x);
    rows.push(face.edgeAt(index).y);
  }
}

/** The faces of the channel that `dop` has just found, and between them the funnel's two sides. Each is a count and points. */
export function listFunnels(searched: Workspace, scratch: Workspace, hasCosts: bool): u32 {
  const rows = emptied(scratch);
  const quest = Quest.of(searched);
  const entries = hasCosts ? channelOfRoute(quest) : channelOfStops(ChannelSearch.of(searched));
  const funnel = Funnel.begin(searched, quest.x, quest.y, entries.at(0));
  listCorners(entries.at(0).face, rows);
  for (let index: u32 = 1; index < entries.length; index++) {
    funnel.enter(entries.at(index));
    for (let side = 0; side < 2; side++) {
      const head = rows.length;
      rows.push(0);
      for (
        let knot = side ? funnel.right : funnel.left;
        knot;
        knot = knot === funnel.apex ? 0 : funnel.knots.at(knot).parent
      ) {
        rows.push(funnel.knots.at(knot).x);
        rows.push(funnel.knots.at(knot).y);
      }
      rows.set(head, (rows.length - head - 1) >> 1);
    }
    listCorners(entries.at(index).face, rows);
  }
  return rows.length;
}
