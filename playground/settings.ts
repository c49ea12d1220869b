// A scene's settings. They are stored in the URL's fragment, so that a link reproduces the scene.

const WRITE_MS = 250;

export class Settings {
  private readonly values: URLSearchParams;
  /** Values that are expensive to compute. Each is computed when it is read, or when the URL is written. */
  private readonly pending: Map<string, () => string> = new Map();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(text: string) {
    this.values = new URLSearchParams(text);
  }

  text(key: string): string | undefined {
    this.computePending(key);
    return this.values.get(key) ?? undefined;
  }

  choice<T extends string>(key: string, choices: readonly T[], fallback: T = choices[0]): T {
    return choices.find((choice) => choice === this.text(key)) ?? fallback;
  }

  numbers(key: string): number[] {
    const numbers = this.text(key)?.split('_').map(Number) ?? [];
    return numbers.every((number) => Math.abs(number) < 1e15) ? numbers : [];
  }

  number(key: string, fallback: number, min: number, max: number): number {
    return Math.min(Math.max(this.numbers(key)[0] ?? fallback, min), max);
  }

  set(key: string, value: string | number | readonly number[] | (() => string) | undefined): void {
    this.pending.delete(key);
    if (typeof value === 'function') this.pending.set(key, value);
    else if (value === undefined) this.values.delete(key);
    else
      this.values.set(
        key,
        typeof value === 'object' ? value.map((number) => Number(number.toFixed(3))).join('_') : String(value),
      );
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), WRITE_MS);
  }

  clear(...keys: readonly string[]): void {
    for (const key of keys) this.set(key, undefined);
  }

  write(): void {
    const text = this.close();
    if (text !== location.hash.slice(1)) history.replaceState(history.state, '', `#${text}`);
  }

  /** Returns the text of the URL's fragment, and cancels any pending write. */
  close(): string {
    clearTimeout(this.timer);
    for (const key of this.pending.keys()) this.computePending(key);
    return this.values.toString();
  }

  private computePending(key: string): void {
    const make = this.pending.get(key);
    if (make) this.values.set(key, make());
    this.pending.delete(key);
  }
}
