// Navigators that learn or repair their search as they go.

import { Kit } from '../base/kit';
import { create } from '../base/memory';
import { AnySpace } from '../maps/any-space';
import { DStarLite } from '../navigators/d-star-lite';
import { Learning } from '../navigators/learning';
import { MovingTarget } from '../navigators/moving-target';
import { Safeguard } from '../navigators/safeguard';

export function createKit(): Kit {
  return create<Kit>();
}

export function disposeKit(kit: Kit): void {
  kit.dispose();
}

export function createLearning(kit: Kit, map: usize, isGraph: bool): Learning {
  return Learning.create(kit, AnySpace.of(map, isGraph));
}

export function beginLearningTrip(learning: Learning): void {
  learning.beginTrip();
}

/** With a lookahead of 0 it is RTA*. */
export function nextByLearning(learning: Learning, here: u32, goal: u32, lookahead: u32): i32 {
  return lookahead ? learning.learnAndMove(here, goal, lookahead) : learning.noteAndMove(here, goal);
}

export function expandedByLearning(learning: Learning): f64 {
  return learning.expanded;
}

export function createSafeguard(kit: Kit, map: usize, isGraph: bool, watchesEdits: bool): Safeguard {
  return Safeguard.create(kit, AnySpace.of(map, isGraph), watchesEdits);
}

/** -1 if there is no way, and less if the navigator is to choose a step and have it approved. */
export function leadOnKnownWay(guard: Safeguard, here: u32, goal: u32): i32 {
  return guard.lead(here, goal);
}

export function approveStep(guard: Safeguard, step: i32): i32 {
  return guard.approve(step);
}

export function expandedBySafeguard(guard: Safeguard): f64 {
  return guard.search.expanded;
}

export function createDStar(kit: Kit, map: usize, isGraph: bool, sight: f64): DStarLite {
  return DStarLite.create(kit, AnySpace.of(map, isGraph), sight);
}

export function nextByDStar(search: DStarLite, here: u32, goal: u32): i32 {
  return search.next(here, goal);
}

export function expandedByDStar(search: DStarLite): f64 {
  return search.expanded;
}

export function createChase(kit: Kit, map: usize, isGraph: bool): MovingTarget {
  return MovingTarget.create(kit, AnySpace.of(map, isGraph));
}

export function nextInChase(search: MovingTarget, here: u32, goal: u32): i32 {
  return search.next(here, goal);
}

export function expandedInChase(search: MovingTarget): f64 {
  return search.expanded;
}
