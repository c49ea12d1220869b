// Runs the crowd scenes through the public API, and states what each must show.

import { expect } from 'vitest';
import * as wayfast from 'wayfast';
import { crowdScene, onLevel, sceneMap } from '../../build/generators/crowd-scenes.js';
import { NearestPair, Walls, Worst } from './crowd-measures.js';

export const KINDS = ['mesh', 'grid', '3d'];
const [RADIUS, SPEED, RATE] = [0.5, 3.5, 30];
/** An agent has reached its goal once it has been this near. */
const REACH = 0.5;

/** A crowd on a scene, with its orders given. It is measured after every update. */
class Run {
  updates = 0;
  reached = 0;
  /** As shares of a diameter, a radius and the agents' speed. */
  overlap = new Worst();
  wallDepth = new Worst();
  speed = new Worst();

  constructor(scene, kind) {
    const place = kind === '3d' ? onLevel : (point) => point;
    this.scene = scene;
    this.map = sceneMap(wayfast, scene, kind);
    this.crowd = wayfast.createCrowd(this.map, { seed: scene.seed });
    this.ids = scene.starts.map((start, id) => {
      const goal = scene.isGroup ? undefined : place(scene.goals[id]);
      return this.crowd.add(place(start), { radius: RADIUS, speed: SPEED, goal });
    });
    if (scene.isGroup) this.crowd.moveGroup(this.ids, place(scene.goals[0]));
    this.axes = kind === '3d' ? 3 : 2;
    this.written = new Float64Array(this.axes * this.ids.length);
    this.positions = Float64Array.from(scene.starts.flatMap(({ x, y }) => [x, y]));
    this.goals = Float64Array.from(scene.goals.flatMap(({ x, y }) => [x, y]));
    this.reachedAt = new Float64Array(this.ids.length).fill(Infinity);
    this.walls = new Walls(scene);
    this.pairs = new NearestPair(this.ids.length);
  }

  get seconds() {
    return this.updates / RATE;
  }

  /** Updates until the crowd's clock shows `seconds`, or until `isDone`. */
  until(seconds, isDone = () => false) {
    while (this.seconds < seconds && !isDone()) this.update();
    return this;
  }

  untilReached(seconds, share = 1) {
    return this.until(seconds, () => this.reached >= share * this.ids.length);
  }

  untilArrived(seconds) {
    return this.until(seconds, () => this.ids.every((id) => this.crowd.status(id) === 'arrived'));
  }

  update() {
    const { axes, written, positions, goals, reachedAt } = this;
    this.crowd.update(1 / RATE);
    this.crowd.writePositions(written);
    const seconds = ++this.updates / RATE;
    for (let id = 0; id < reachedAt.length; id++) {
      const x = written[axes * id];
      const y = written[axes * id + axes - 1];
      const step = Math.sqrt((x - positions[2 * id]) ** 2 + (y - positions[2 * id + 1]) ** 2);
      if (step === 0) continue;
      positions[2 * id] = x;
      positions[2 * id + 1] = y;
      this.speed.offer((step * RATE) / SPEED, id, seconds, x, y);
      this.wallDepth.offer(this.walls.depthOf(x, y, RADIUS), id, seconds, x, y);
      if (reachedAt[id] === Infinity && (x - goals[2 * id]) ** 2 + (y - goals[2 * id + 1]) ** 2 <= REACH ** 2) {
        reachedAt[id] = seconds;
        this.reached++;
      }
    }
    const pair = this.pairs.find(positions, 2 * RADIUS * (1 - this.overlap.value));
    if (!pair) return;
    const [one] = pair.ids;
    const depth = 1 - pair.distance / (2 * RADIUS);
    this.overlap.offer(depth, pair.ids.join(' and '), seconds, positions[2 * one], positions[2 * one + 1]);
  }

  /** Describes the first few of these agents. */
  describe(ids) {
    const placeOf = (id) => [0, 1].map((axis) => this.positions[2 * id + axis].toFixed(2)).join(', ');
    return ids.slice(0, 3).map((id) => `agent ${id} is ${this.crowd.status(id)} at (${placeOf(id)})`);
  }

  expectReached(share) {
    const late = this.describe(this.ids.filter((id) => this.reachedAt[id] === Infinity));
    const message = `agents that reached their goals in ${this.seconds} s; ${late.join('; ')}`;
    expect.soft(this.reached, message).toBeGreaterThanOrEqual(share * this.ids.length);
  }

  expectArrived() {
    const late = this.ids.filter((id) => this.crowd.status(id) !== 'arrived');
    const message = `agents that are not 'arrived' after ${this.seconds} s; ${this.describe(late).join('; ')}`;
    expect.soft(late.length, message).toBe(0);
  }

  /** Checks the limits that hold in every scene, and frees the map. */
  finish() {
    expect.soft(this.overlap.value, `overlap of ${this.overlap.where}`).toBeLessThanOrEqual(0.15);
    expect.soft(this.wallDepth.value, `depth in a wall of ${this.wallDepth.where}`).toBeLessThanOrEqual(0.01);
    expect.soft(this.speed.value, `speed of ${this.speed.where}`).toBeLessThanOrEqual(1.5);
    this.map.dispose();
  }
}

function expectTrips(scene, kind, seconds, share) {
  const run = new Run(scene, kind).untilReached(seconds, share);
  run.expectReached(share);
  // The limits on overlap and speed also hold while the last agents come to rest.
  run.untilArrived(run.seconds + 5).finish();
}

function expectGathering(kind, seed) {
  const run = new Run(crowdScene('one-point', seed), kind).untilArrived(20);
  run.expectArrived();
  const [middle] = run.scene.goals;
  const distances = run.ids.map((id) =>
    Math.hypot(run.positions[2 * id] - middle.x, run.positions[2 * id + 1] - middle.y),
  );
  // The agents would cover half of a disc of this radius.
  expect.soft(Math.max(...distances), 'radius of the group').toBeLessThan(RADIUS * Math.sqrt(2 * run.ids.length));
  const travelled = run.ids.map(() => 0);
  const restSeconds = 5;
  for (let update = 0; update < restSeconds * RATE; update++) {
    const before = run.positions.slice();
    run.update();
    for (const id of run.ids)
      travelled[id] += Math.hypot(
        run.positions[2 * id] - before[2 * id],
        run.positions[2 * id + 1] - before[2 * id + 1],
      );
  }
  expect.soft(Math.max(...travelled) / restSeconds, 'greatest speed after arriving').toBeLessThan(0.01);
  run.expectArrived();
  run.finish();
}

/** Two agents would be in the middle of an open floor at the same moment. The seed turns the whole scene. */
function expectPassing(kind, seed, angle) {
  const pointAt = (turn, reach) => ({
    x: 15 + reach * Math.cos(0.37 * seed + turn),
    y: 15 + reach * Math.sin(0.37 * seed + turn),
  });
  const runOf = (turns) => {
    const [starts, goals] = [-10, 10].map((reach) => turns.map((turn) => pointAt(turn, reach)));
    const floor = { x: 0, y: 0, width: 30, height: 30 };
    const run = new Run({ seed, floor, blocked: [], starts, goals }, kind).untilReached(20);
    run.expectReached(1);
    run.finish();
    return run;
  };
  const together = runOf([0, angle]);
  expect.soft(together.overlap.value, `overlap of ${together.overlap.where}`).toBe(0);
  for (const [id, turn] of [0, angle].entries())
    expect.soft(together.reachedAt[id] / runOf([turn]).reachedAt[0], 'time, against alone').toBeLessThanOrEqual(1.1);
}

/** Each claim takes a kind of map and a seed. */
export const CLAIMS = {
  'all agents cross the circle within 40 s': (kind, seed) => expectTrips(crowdScene('circle', seed), kind, 40, 1),
  'two groups pass a doorway within 60 s': (kind, seed) => expectTrips(crowdScene('doorway', seed), kind, 60, 1),
  '99% of 1,000 agents among pillars arrive within 60 s': (kind, seed) =>
    expectTrips(crowdScene('pillars', seed), kind, 60, 0.99),
  'a group gathers at one point within 20 s, and rests': expectGathering,
  'two agents pass head-on without touching, and lose at most 10%': (kind, seed) => expectPassing(kind, seed, Math.PI),
  'two agents cross at right angles without touching, and lose at most 10%': (kind, seed) =>
    expectPassing(kind, seed, Math.PI / 2),
};

export function expectLargeCrowd(kind, seed) {
  expectTrips(crowdScene('pillars', seed, 5000), kind, 150, 1);
}
