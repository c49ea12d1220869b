// The navigators that learn or repair their search as the unit moves: RTA*, LRTA*, D* Lite and G-FRA*.

import { DStarLite } from '../algorithms/incremental/d-star-lite';
import { FringeRetrievingAStar } from '../algorithms/incremental/fringe-retrieving-a-star';
import { GlobalSearchFallback } from '../algorithms/realtime/global-search-fallback';
import { LrtaStar } from '../algorithms/realtime/lrta-star';
import { RtaStar } from '../algorithms/realtime/rta-star';
import { AllocationScope } from '../core/allocation-scope';
import { Domain } from '../domains/domain';

export { createScope, disposeScope } from '../core/scope-exports';

export function createRtaStar(scope: AllocationScope, domain: Domain): RtaStar {
  return RtaStar.create(scope, domain);
}

export function beginRtaStarTrip(search: RtaStar): void {
  search.heuristic.beginTrip();
}

export function nextByRtaStar(search: RtaStar, here: u32, goal: u32): i32 {
  return search.next(here, goal);
}

export function expandedByRtaStar(search: RtaStar): f64 {
  return search.expanded;
}

export function createLrtaStar(scope: AllocationScope, domain: Domain): LrtaStar {
  return LrtaStar.create(scope, domain);
}

export function beginLrtaStarTrip(search: LrtaStar): void {
  search.heuristic.beginTrip();
}

export function nextByLrtaStar(search: LrtaStar, here: u32, goal: u32, lookahead: u32): i32 {
  return search.next(here, goal, lookahead);
}

export function expandedByLrtaStar(search: LrtaStar): f64 {
  return search.expanded;
}

export function createFallback(scope: AllocationScope, domain: Domain, watchesEdits: bool): GlobalSearchFallback {
  return GlobalSearchFallback.create(scope, domain, watchesEdits);
}

/** Returns the next node, -1 if there is no path, or -2 if the caller must choose a step and call `checkLocalStep`. */
export function nextByFallback(fallback: GlobalSearchFallback, here: u32, goal: u32): i32 {
  return fallback.nextOnPath(here, goal);
}

export function checkLocalStep(fallback: GlobalSearchFallback, step: i32): i32 {
  return fallback.checkLocalStep(step);
}

export function expandedByFallback(fallback: GlobalSearchFallback): f64 {
  return fallback.search.expanded;
}

export function createDStarLite(scope: AllocationScope, domain: Domain, sight: f64): DStarLite {
  return DStarLite.create(scope, domain, sight);
}

export function nextByDStarLite(search: DStarLite, here: u32, goal: u32): i32 {
  return search.next(here, goal);
}

export function expandedByDStarLite(search: DStarLite): f64 {
  return search.expanded;
}

export function createFringeRetrieving(scope: AllocationScope, domain: Domain): FringeRetrievingAStar {
  return FringeRetrievingAStar.create(scope, domain);
}

export function nextByFringeRetrieving(search: FringeRetrievingAStar, here: u32, goal: u32): i32 {
  return search.next(here, goal);
}

export function expandedByFringeRetrieving(search: FringeRetrievingAStar): f64 {
  return search.expanded;
}
