/** A unit may turn back this many times on one trip before it starts to hold its course. */
const FREE_TURNS = 2;
const FIRST_HOLD = 8;

/**
 * Stops a unit from going to and fro for ever while edits keep changing which way is best. Once it has turned back a few
 * times, it refuses to turn back again for some moves, and for twice as many after each further turn.
 */
export class Commitment {
  private readonly walked: Set<number> = new Set();
  private turns = 0;
  private stops = 0;
  private movesLeft = 0;

  get isHolding(): boolean {
    return this.movesLeft > 0;
  }

  reset(): void {
    if (this.walked.size) this.walked.clear();
    this.turns = this.stops = this.movesLeft = 0;
  }

  countMove(): void {
    if (this.movesLeft) this.movesLeft--;
  }

  noteWalked(nodes: Iterable<number>): void {
    for (const node of nodes) this.walked.add(node);
  }

  /**
   * For a unit whose next step is cut. Every other time it holds its new course only briefly, and a little longer each
   * time, so that it does not come back to a gate in step with the gate's rhythm.
   */
  countStop(): void {
    if (this.isHolding && ++this.stops % 2) this.movesLeft = this.stops;
  }

  /** Whether the unit may change to a route whose first step leads to `next`. If it may, the turn is counted. */
  tryTurn(next: number): boolean {
    if (!this.walked.has(next)) return true;
    if (this.isHolding) return false;
    if (++this.turns > FREE_TURNS) this.movesLeft = FIRST_HOLD * 2 ** (this.turns - FREE_TURNS - 1);
    return true;
  }
}
