// The mesh planners that search triangles.

import { create } from '../base/memory';
import { Mesh } from '../maps/mesh/mesh';
import { EitherEnd } from '../planners/mesh/either-end';
import { Quest } from '../planners/mesh/quest';
import { Reduction } from '../planners/mesh/reduction';
import { TaStar } from '../planners/mesh/ta-star';
import { TraStar } from '../planners/mesh/tra-star';
import { Status } from '../search/status';
import { Workspace } from '../search/workspace';

export function beginTaStar(workspace: Workspace, radius: f64, patience: f64): void {
  TaStar.of(workspace).begin(Quest.of(workspace), radius, patience);
}

export function stepTaStar(workspace: Workspace, work: u32): Status {
  return TaStar.of(workspace).step(work);
}

export function isProven(workspace: Workspace): bool {
  return TaStar.of(workspace).isProven;
}

export function createReduction(): Reduction {
  return create<Reduction>();
}

export function initReduction(reduction: Reduction, mesh: Mesh): void {
  reduction.init(mesh);
}

export function buildReduction(reduction: Reduction, work: i32, scratch: Workspace): f64 {
  return reduction.build(work, scratch);
}

export function reductionBytes(reduction: Reduction): f64 {
  return reduction.bytes;
}

export function disposeReduction(reduction: Reduction): void {
  reduction.dispose();
}

/** `reduction` may be 0. */
export function beginTraStar(workspace: Workspace, reduction: usize, radius: f64): void {
  TraStar.of(workspace).init(Quest.of(workspace), changetype<Reduction>(reduction), radius);
  EitherEnd.of(workspace).begin(TraStar.of(workspace), Quest.of(workspace));
}

export function stepTraStar(workspace: Workspace, work: u32): Status {
  return EitherEnd.of(workspace).step(TraStar.of(workspace), work);
}
