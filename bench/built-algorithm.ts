import * as wayfast from 'wayfast';

const EXPORTS: ReadonlyMap<string, unknown> = new Map(Object.entries(wayfast));

/** The catalogue in the source gives the names. What is timed must come from the built package. */
export function builtAlgorithm(name: string): wayfast.Strategy {
  return (EXPORTS.get(name) as () => wayfast.Strategy)();
}
