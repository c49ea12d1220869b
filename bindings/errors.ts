import { shareIdentity } from './identity.js';

/** Why a call was refused. Later versions may add codes. */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'OUT_OF_BOUNDS'
  | 'UNSUPPORTED'
  | 'LIMIT_EXCEEDED'
  | 'BAD_FILE'
  | 'BAD_SAVE'
  | 'DISPOSED'
  | (string & {});

/**
 * The error that every function throws for bad arguments, bad files and exceeded limits. A query that has no path does
 * not throw: it returns a result with the status `'none'`.
 *
 * @example
 * try {
 *   grid.findPath({ x: 0, y: 0 }, { x: -1, y: 0 });
 * } catch (error) {
 *   if (error instanceof WayfastError) console.log(error.code, error.message);
 * }
 */
export class WayfastError extends Error {
  override readonly name: string = 'WayfastError';
  /** The kind of error, such as `'INVALID_ARGUMENT'` or `'BAD_FILE'`. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

shareIdentity(WayfastError, 'WayfastError');

const MAX_QUOTED_LENGTH = 40;

/** Formats any value for an error message. A long string is shortened, and its control characters are escaped. */
export function describe(value: unknown, maxLength = MAX_QUOTED_LENGTH): string {
  if (typeof value === 'string') {
    const quoted = JSON.stringify(value.length > maxLength ? `${value.slice(0, maxLength)}...` : value);
    return quoted.replace(/[\p{Cc}\p{Cf}]/gu, (control) => `\\u{${control.codePointAt(0)?.toString(16)}}`);
  }
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value !== 'object' || value === null) return String(value);
  // Typed arrays, sets, promises and most other built-in objects have this tag.
  return Symbol.toStringTag in value ? `of type ${value[Symbol.toStringTag]}` : 'an object';
}

/** The error for an argument: "`name` must be `expected`, but is `value`". */
export function invalid(name: string, expected: string, value: unknown, code = 'INVALID_ARGUMENT'): WayfastError {
  return new WayfastError(code, `${name} must be ${expected}, but is ${describe(value)}`);
}
