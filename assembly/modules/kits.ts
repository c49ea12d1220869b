// Lets the bindings take the items of a kit's containers out of the memory, and put them back later.

import { Kit } from '../base/kit';
import { List } from '../base/list';
import { allocate, capacityOf, free } from '../base/memory';
import { Workspace } from '../search/workspace';

/** The addresses of the containers that have memory. The list is the workspace's route. */
export function containersOf(kit: Kit, workspace: Workspace): List<u32> {
  workspace.route.length = 0;
  kit.listContainers(workspace.route);
  return workspace.route;
}

export function itemsOf(container: usize): usize {
  return load<usize>(container);
}

export function itemWordCount(container: usize): u32 {
  return <u32>(capacityOf(itemsOf(container)) >> 2);
}

/** Until `allocateItems` has been called, the container can only be disposed of. */
export function freeItems(container: usize): void {
  free(itemsOf(container));
  store<usize>(container, 0);
}

/** Gives their address. */
export function allocateItems(container: usize, wordCount: u32): usize {
  store<usize>(container, allocate((<u64>wordCount) << 2));
  return itemsOf(container);
}
