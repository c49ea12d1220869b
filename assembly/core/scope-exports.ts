// The entry points that every module with an `AllocationScope` exports.

import { AllocationScope } from './allocation-scope';
import { create } from './memory';

export function createScope(): AllocationScope {
  return create<AllocationScope>();
}

export function disposeScope(scope: AllocationScope): void {
  scope.dispose();
}
