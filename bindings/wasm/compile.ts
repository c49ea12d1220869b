// Compiles an embedded binary, or says why this host cannot.

import { WayfastError } from '../errors.js';

export interface Binary {
  /** Longer than base64, but a sixth smaller once gzipped, since it keeps the bytes aligned. */
  readonly hex: string;
}

/** Not kept on the binary, which a copy of the package in another realm may compile too. */
const compiled: Map<Binary, WebAssembly.Module> = new Map();

const EMPTY_MODULE = '0061736d01000000';
/** One function, whose body is `i32.const 0`, `i8x16.splat`, `drop`. */
const SIMD_MODULE = `${EMPTY_MODULE}010401600000030201000a090107004100fd0f1a0b`;

function compileHex(hex: string): WebAssembly.Module {
  // 'a' is 49 codes after '0', and 49 % 39 is 10.
  const digitAt = (index: number): number => (hex.charCodeAt(index) - 48) % 39;
  const binary = new Uint8Array(hex.length / 2).map((_, index) => 16 * digitAt(2 * index) + digitAt(2 * index + 1));
  return new WebAssembly.Module(binary);
}

function compiles(hex: string): boolean {
  try {
    compileHex(hex);
    return true;
  } catch {
    return false;
  }
}

/** Finds the cause of a failure by compiling smaller modules. */
function explain(cause: unknown): string {
  if (typeof WebAssembly === 'undefined')
    return 'This host has no WebAssembly. It may be turned off, as by node --jitless or a lockdown mode';
  if (!compiles(EMPTY_MODULE)) {
    const advice = ". Its Content-Security-Policy must allow 'wasm-unsafe-eval' in script-src";
    const isPage = typeof location === 'object' && /Content.Security.Policy|CSP|unsafe-eval/i.test(`${cause}`);
    return `This host forbids compiling WebAssembly${isPage ? advice : ''} (${cause})`;
  }
  if (!compiles(SIMD_MODULE)) return "This host's WebAssembly has no SIMD: its engine or its processor is too old";
  return `This host could not compile the WebAssembly of wayfast (${cause})`;
}

/**
 * Compiles on first use, not on import.
 * @internal
 */
export function compile(binary: Binary): WebAssembly.Module {
  try {
    const module = compiled.get(binary) ?? compileHex(binary.hex);
    compiled.set(binary, module);
    return module;
  } catch (cause) {
    throw new WayfastError('UNSUPPORTED', explain(cause), { cause });
  }
}
