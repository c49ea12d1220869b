// A program can hold several copies of the package at once: the ES module, the CommonJS module and the script-tag bundle.

/** Makes `instanceof type` true for the instances of every copy's class of this name. Subclasses keep the usual test. */
export function shareIdentity(type: { readonly prototype: object }, name: string): void {
  const brand = Symbol.for(`wayfast.${name}`);
  Object.defineProperty(type.prototype, brand, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: unknown, candidate: unknown): boolean {
      if (this !== type) return Function.prototype[Symbol.hasInstance].call(this, candidate);
      return typeof candidate === 'object' && candidate !== null && brand in candidate;
    },
  });
}
