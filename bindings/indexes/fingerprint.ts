import type { MapView } from '../jobs/map-view.js';
import { copiesModule } from '../wasm/generated/copies.js';
import type { Pointer } from '../wasm/module.js';

/** Equal for two states of a map only if a build gives the same index for both. The view's own fingerprint says less: that one index is right for both. */
export function buildFingerprint(view: MapView<unknown>): number {
  if (view.kind === 'graph') return view.fingerprint();
  return view.arena.exportsOf(copiesModule).refineFingerprint(view.space as Pointer<'GridLayer'>, view.fingerprint());
}
