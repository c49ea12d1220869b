// The ways on from a position on a grid, for the search that goes round held agents. They lead to the nodes around it.

import { Records } from '../../core/records';
import { LEAVING } from '../../domains/edge-table';
import { Vec2 } from '../../geometry/vec2';
import { GridDisc } from './grid-disc';
import { Lattice } from './grid-lattice';
import { Exit, Spot } from './places';

// The key of a node is its number, which is less than both of these.
const GOAL_KEY: u32 = 1 << 29;
const FIRST_TELEPORT_KEY: u32 = 1 << 30;
/** A goal within this many cells is an exit too, because its cell may hold no node. */
const GOAL_REACH: f64 = 1.5;

export function listGridExits(disc: GridDisc, lattice: Lattice, spot: Spot, goal: Vec2, exits: Records<Exit>): void {
  const column = lattice.columnNear(spot.x);
  const row = lattice.rowNear(spot.y);
  const own = lattice.nodeAt(spot.x, spot.y);
  for (let index = 0; index < 9; index++) {
    const node = lattice.openNodeAt(column + (index % 3) - 1, row + index / 3 - 1);
    if (!node) continue;
    const cost = node === own ? 0.0 : disc.costOfWalk(spot.x, spot.y, lattice.xOf(node), lattice.yOf(node));
    if (cost === Infinity) continue;
    if (node !== own) addExit(disc, lattice.xOf(node), lattice.yOf(node), node, cost, exits);
    if (index === 4) listTeleports(disc, lattice, node, cost, exits);
  }
  if (lattice.size === 1 || spot.distanceTo(goal.x, goal.y) > GOAL_REACH) return;
  const cost = disc.costOfWalk(spot.x, spot.y, goal.x, goal.y);
  if (cost < Infinity) addExit(disc, goal.x, goal.y, GOAL_KEY, cost, exits);
}

function listTeleports(disc: GridDisc, lattice: Lattice, node: u32, costToNode: f64, exits: Records<Exit>): void {
  const teleports = lattice.layer.teleports;
  for (let index = teleports.first(node, LEAVING); index; index = teleports.next(index, LEAVING)) {
    const edge = teleports.at(index);
    if (!lattice.layer.isOpen(edge.to)) continue;
    const key = FIRST_TELEPORT_KEY + index;
    const exit = addExit(disc, lattice.xOf(edge.to), lattice.yOf(edge.to), key, costToNode + edge.cost, exits);
    exit.entryX = lattice.xOf(node);
    exit.entryY = lattice.yOf(node);
    exit.linkCost = edge.cost;
  }
}

function addExit(disc: GridDisc, x: f64, y: f64, key: u32, cost: f64, exits: Records<Exit>): Exit {
  const exit = exits.at(exits.add());
  exit.set(x, y, 0);
  exit.cell = disc.walls.cellUnder(x, y);
  exit.key = key;
  exit.cost = cost;
  exit.portalX = x;
  exit.portalY = y;
  exit.entryX = exit.entryY = exit.entryZ = 0;
  exit.linkCost = -1;
  exit.linkId = 0;
  return exit;
}
