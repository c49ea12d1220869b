// The choices that make a scene. They live in the address, so that it can be shared.

const WRITE_MS = 250;

export class Settings {
  private readonly values: URLSearchParams;
  /** Values that are dear to work out, and wait until the address is written. */
  private readonly pending: Map<string, () => string> = new Map();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(text: string) {
    this.values = new URLSearchParams(text);
  }

  text(key: string): string | undefined {
    this.settle(key);
    return this.values.get(key) ?? undefined;
  }

  choice<T extends string>(key: string, choices: readonly T[], usual: T = choices[0]): T {
    return choices.find((choice) => choice === this.text(key)) ?? usual;
  }

  numbers(key: string): number[] {
    const numbers = this.text(key)?.split('_').map(Number) ?? [];
    return numbers.every((number) => Math.abs(number) < 1e15) ? numbers : [];
  }

  number(key: string, usual: number, least: number, most: number): number {
    return Math.min(Math.max(this.numbers(key)[0] ?? usual, least), most);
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
    history.replaceState(null, '', `#${this.close()}`);
  }

  /** Gives the text for the address, and writes nothing more to it. */
  close(): string {
    clearTimeout(this.timer);
    for (const key of this.pending.keys()) this.settle(key);
    return this.values.toString();
  }

  private settle(key: string): void {
    const make = this.pending.get(key);
    if (make) this.values.set(key, make());
    this.pending.delete(key);
  }
}
