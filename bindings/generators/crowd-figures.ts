// Measures a run of a crowd, for the command and the benchmark.

/** Collects arrivals and overlaps of agents that all have one radius. */
export class CrowdFigures {
  /** The deepest penetration of two agents so far, as a share of a diameter. */
  overlap = 0;
  /** The second at which each agent first arrived, in rising order. */
  private readonly arrivals: number[] = [];
  private readonly hasArrived: Uint8Array;
  /** A hash table of square cells: the last agent in each bucket, and for each agent the one before it. */
  private readonly lastInBucket: Int32Array;
  private readonly previous: Int32Array;

  constructor(
    private readonly count: number,
    private readonly radius: number,
  ) {
    this.hasArrived = new Uint8Array(count);
    this.lastInBucket = new Int32Array(2 ** Math.ceil(Math.log2(8 * count)));
    this.previous = new Int32Array(count);
  }

  get arrived(): number {
    return this.arrivals.length;
  }

  /** When this share of the agents had arrived, or undefined if they have not. */
  secondsTo(share: number): number | undefined {
    return this.arrivals[Math.ceil(share * this.count) - 1];
  }

  /** Call it after each update. `positions` holds x and y of each agent. */
  record(seconds: number, positions: Float64Array, isAtGoal: (id: number) => boolean): void {
    for (let id = 0; id < this.count; id++) {
      if (this.hasArrived[id] || !isAtGoal(id)) continue;
      this.hasArrived[id] = 1;
      this.arrivals.push(seconds);
    }
    this.overlap = Math.max(this.overlap, 1 - this.leastDistance(positions) / (2 * this.radius));
  }

  /** The distance between the two nearest agents, if that is under a diameter. */
  private leastDistance(positions: Float64Array): number {
    const { lastInBucket, previous } = this;
    const diameter = 2 * this.radius;
    const bucketOf = (column: number, row: number): number =>
      (column + Math.imul(row, 0x9e3779b1)) & (lastInBucket.length - 1);
    let leastSquare = diameter * diameter;
    lastInBucket.fill(-1);
    for (let id = 0; id < this.count; id++) {
      const x = positions[2 * id];
      const y = positions[2 * id + 1];
      const column = Math.floor(x / diameter);
      const row = Math.floor(y / diameter);
      for (let down = -1; down <= 1; down++)
        for (let across = -1; across <= 1; across++)
          for (let other = lastInBucket[bucketOf(column + across, row + down)]; other >= 0; other = previous[other])
            leastSquare = Math.min(leastSquare, (positions[2 * other] - x) ** 2 + (positions[2 * other + 1] - y) ** 2);
      previous[id] = lastInBucket[bucketOf(column, row)];
      lastInBucket[bucketOf(column, row)] = id;
    }
    return Math.sqrt(leastSquare);
  }
}
