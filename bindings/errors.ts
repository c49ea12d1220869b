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

/** Thrown for misuse. "No path" is a result, not an error. */
export class WayfastError extends Error {
  override readonly name: string = 'WayfastError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

shareIdentity(WayfastError, 'WayfastError');

const LONGEST_QUOTE = 40;

/** A short rendering of any value for a message, with control characters escaped. */
export function describe(value: unknown, longest = LONGEST_QUOTE): string {
  if (typeof value === 'string') {
    const quoted = JSON.stringify(value.length > longest ? `${value.slice(0, longest)}...` : value);
    return quoted.replace(/[\p{Cc}\p{Cf}]/gu, (control) => `\\u{${control.codePointAt(0)?.toString(16)}}`);
  }
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** The error for an argument: "`name` must be `expected`, but is `value`". */
export function invalid(name: string, expected: string, value: unknown, code = 'INVALID_ARGUMENT'): WayfastError {
  return new WayfastError(code, `${name} must be ${expected}, but is ${describe(value)}`);
}
