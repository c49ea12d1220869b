// A hook for `register` of node:module, which makes every import of the package load the debug build.

/** A package can import itself by name, so it is enough to resolve the name from inside the debug build. */
const parentURL = new URL('../../build/debug/package.json', import.meta.url).href;

export function resolve(specifier, context, nextResolve) {
  return nextResolve(specifier, /^wayfast(\/|$)/.test(specifier) ? { ...context, parentURL } : context);
}
