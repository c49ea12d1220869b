// Lists of numbers that Wasm makes from a map.

import type { Arena } from '../wasm/arena.js';
import { copiesModule } from '../wasm/generated/copies.js';
import { graphModule } from '../wasm/generated/graph.js';
import type { Pointer } from '../wasm/module.js';
import type { GraphView } from './graph-view.js';

export function listed<Of>(arena: Arena, of: Of, list: (of: Of, numbers: Pointer<'List'>) => void): Float64Array {
  const wasm = arena.exportsOf(copiesModule);
  const { createNumbers, disposeNumbers } = arena.exportsOf(graphModule);
  const numbers = createNumbers();
  try {
    list(of, numbers);
    return arena.copyDoubles(wasm.numbersData(numbers), wasm.numbersLength(numbers));
  } finally {
    disposeNumbers(numbers);
  }
}

export function readGraphOut({ arena, space, hasPositions }: GraphView): {
  positions: Float64Array | undefined;
  edges: Float64Array;
} {
  const wasm = arena.exportsOf(copiesModule);
  return {
    positions: hasPositions ? listed(arena, space, wasm.listPositions) : undefined,
    edges: listed(arena, space, wasm.listEdges),
  };
}
