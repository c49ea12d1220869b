/** A call on a map's store, as data: the method and its arguments. */
export type Edit = readonly [method: string, ...values: unknown[]];

/** A store that reports each edit after making it, so that a worker's copy of the map can repeat it. */
export interface Watched {
  readonly watchers: Set<(edit: Edit) => void>;
}

/** Is called before an edit that may block ground, with the box around it. On a 3D mesh, that is in the mesh's inner axes. */
export type BlockListener = (minX: number, minY: number, maxX: number, maxY: number) => void;

export function reportEdit({ watchers }: Watched, ...edit: Edit): void {
  for (const watch of watchers) watch(edit);
}
