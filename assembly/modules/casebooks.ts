// The databases of kNN LRTA* and HCDPS.

import { Kit } from '../base/kit';
import { List } from '../base/list';
import { create } from '../base/memory';
import { AnySpace } from '../maps/any-space';
import { Casebook } from '../navigators/casebook';
import { CasebookBuilder } from '../navigators/casebook-builder';
import { RouteWindow } from '../navigators/route-window';
import { Status } from '../search/status';
import { Workspace } from '../search/workspace';

export function createKit(): Kit {
  return create<Kit>();
}

export function disposeKit(kit: Kit): void {
  kit.dispose();
}

export function createCasebook(kit: Kit, map: usize, isGraph: bool): Casebook {
  const book = kit.make<Casebook>();
  book.space = AnySpace.of(map, isGraph);
  book.words = kit.list<u32>();
  return book;
}

export function casebookWords(book: Casebook): List<u32> {
  return book.words;
}

export function isCasebookSound(book: Casebook): bool {
  return book.isSound();
}

export function createBuilder(kit: Kit, book: Casebook, hasRegions: bool): CasebookBuilder {
  return CasebookBuilder.create(kit, book, hasRegions);
}

export function stepBuilder(builder: CasebookBuilder, work: f64): f64 {
  return builder.step(work);
}

export function builderBytes(builder: CasebookBuilder): f64 {
  return builder.bytes;
}

export function createSubgoaling(kit: Kit, map: usize, isGraph: bool): RouteWindow {
  return RouteWindow.create(kit, AnySpace.of(map, isGraph));
}

export function beginSubgoalingTrip(pilot: RouteWindow): void {
  pilot.beginTrip();
}

export function nextBySubgoals(pilot: RouteWindow, book: Casebook, here: u32, goal: u32): i32 {
  return pilot.next(book, here, goal);
}

export function expandedBySubgoals(pilot: RouteWindow): f64 {
  return pilot.expanded;
}

/** For a whole path, which is the walk of a navigator without its loops. */
export function beginWalk(workspace: Workspace): RouteWindow {
  const pilot = RouteWindow.create(workspace.freshKit(), workspace.anySpace);
  pilot.beginTrip();
  workspace.route.length = 0;
  workspace.route.push(workspace.start);
  workspace.hashedNodes.begin(0);
  workspace.hashedNodes.record(workspace.hashedNodes.slotOf(workspace.start), 0, 0, 0);
  return pilot;
}

/** It gives up if it has had to look ahead at as many nodes as the map has. */
export function stepWalk(workspace: Workspace, pilot: RouteWindow, book: Casebook, work: u32): Status {
  const route = workspace.route;
  const visited = workspace.hashedNodes;
  for (; route.last !== workspace.goal; work--) {
    if (!work) return Status.Running;
    const next = pilot.next(book, route.last, workspace.goal);
    if (next < 0 || ++pilot.subgoaling.learning.expanded > <f64>book.space.nodeCount + 4096) return Status.GaveUp;
    const slot = visited.slotOf(next);
    const index = visited.parentAt(slot);
    if (visited.isReached(slot) && index < route.length && route.at(index) === <u32>next) route.length = index;
    visited.record(slot, 0, route.length, 0);
    route.push(next);
    workspace.expanded++;
  }
  return Status.Found;
}
