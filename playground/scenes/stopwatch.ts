// Times a short query. A browser optimises code only after it has run for a while, so the query is repeated over many frames.

/** A turn repeats the query for this long, since a browser's clock is coarse. */
const TURN_MS = 1.5;
/** No time is reported until the stopwatch has run this many turns. */
const WARM_TURNS = 24;
const TURNS_PER_QUERY = 48;

export class Stopwatch {
  private query: (() => unknown) | undefined;
  private best = Infinity;
  private turnsLeft = 0;
  private turnsRun = 0;

  start(query: () => unknown): void {
    [this.query, this.best, this.turnsLeft] = [query, Infinity, TURNS_PER_QUERY];
  }

  stop(): void {
    this.turnsLeft = 0;
  }

  /** Runs one turn. Returns the best time so far in milliseconds, or undefined while it is warming up or idle. */
  step(): number | undefined {
    if (!this.query || !this.turnsLeft) return undefined;
    this.turnsLeft--;
    const began = performance.now();
    let runs = 0;
    do this.query();
    while (++runs && performance.now() - began < TURN_MS);
    this.best = Math.min(this.best, (performance.now() - began) / runs);
    return ++this.turnsRun > WARM_TURNS ? this.best : undefined;
  }
}
