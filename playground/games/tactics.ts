// A turn-based tactics game on hexes, with movement ranges, zones of control, elevation and a simple opponent.
// It needs a page with a <canvas> that has a size in CSS, a <div id="controls"> and an <output>.

import { findReachable, HexGrid, hasLineOfSight, type Point, type Reachable } from 'wayfast';

// Grass, forest and water, and the height of each hex. The map holds only the terrain: `stepCost` adds the other rules.
const TERRAIN =
  '..f....f... ...f..~~... .f....~..f. ....f...... ..~.....~.. ......f.... .f..~....f. ...~~..f... ...f....f..';
const HEIGHTS =
  '00001000110 01012000120 00122000010 00011011000 01001210010 00110110000 01000022100 21000021010 11000010000';
const [terrain, heights] = [TERRAIN.split(' '), HEIGHTS.split(' ')];
const GROUND: Record<string, string[]> = {
  '.': ['#7fb069', '#a9c47a', '#ddd6a0'],
  f: ['#5b9455', '#7ba85f', '#a8b878'],
};
const KNIGHT = { name: 'Knight', moves: 6, range: 1, damage: 3, health: 7 };
const GUARD = { name: 'Guard', moves: 4, range: 1, damage: 2, health: 9 };
const ARCHER = { name: 'Archer', moves: 4, range: 3, damage: 2, health: 5 };
/** An arrow flies over grass and water, but not through forest. */
const ARROW = { costs: { '.': 1, '~': 1 } };

type Unit = typeof KNIGHT & {
  x: number;
  y: number;
  side: 'Blue' | 'Red';
  wounds: number;
  isReady: boolean;
  shown: Point;
};

export const board = HexGrid.fromRows(terrain, { layout: 'odd-r', costs: { '.': 1, f: 2 } });
const hexes = terrain.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));
const heightOf = ({ x, y }: Point): number => Number(heights[y][x]);
/** Where a hex is drawn. Neighbours are 1 apart, and high ground is raised. */
function centreOf(hex: Point): Point {
  const { x, y } = board.toPixel(hex, 1 / Math.sqrt(3));
  return { x, y: y - 0.13 * heightOf(hex) };
}
export let units: Unit[] = [];
let selected: { unit: Unit; range: Reachable<Point> } | undefined;
let [turn, isBusy] = [1, false];
let shot: Point[] = [];

const unitAt = (hex: Point): Unit | undefined => units.find((unit) => board.distance(unit, hex) === 0);
const enemiesOf = ({ side }: Unit): Unit[] => units.filter((other) => other.side !== side);
const isControlled = (hex: Point, unit: Unit): boolean => enemiesOf(unit).some((foe) => board.distance(foe, hex) === 1);
const isOver = (): boolean => !enemiesOf(units[0]).length;

/** Climbing a level costs one more move, and a cliff of two levels cannot be crossed. */
function slopeCost(from: Point, to: Point, cost: number): number {
  const climb = heightOf(to) - heightOf(from);
  return Math.abs(climb) > 1 ? Infinity : cost + Math.max(climb, 0);
}

/** Enemies block their hexes, and a unit that enters a hex beside an enemy must stop there. */
function rangeOf(unit: Unit): Reachable<Point> {
  const stepCost = (from: Point, to: Point, cost: number): number =>
    board.distance(from, unit) > 0 && isControlled(from, unit) ? Infinity : slopeCost(from, to, cost);
  return findReachable(board, unit, { maxCost: unit.moves, avoid: enemiesOf(unit), stepCost });
}

/** The hexes where a unit may stop, cheapest first. It may pass through a friend, but not stop on one. */
const stopsOf = (unit: Unit, range: Reachable<Point>): Point[] =>
  range.points.filter((hex) => (unitAt(hex) ?? unit) === unit);

/** The best hex in range to attack from: the highest, and then the cheapest to reach. */
function postFor(unit: Unit, range: Reachable<Point>, target: Unit): Point | undefined {
  const canHit = (hex: Point, distance = board.distance(hex, target)): boolean =>
    distance === 1 || (distance <= unit.range && hasLineOfSight(board, hex, target, { unit: ARROW }));
  const posts = stopsOf(unit, range).filter((hex) => canHit(hex));
  return posts.sort((a, b) => heightOf(b) - heightOf(a))[0];
}

const pause = (ms: number): Promise<void> => new Promise((resume) => setTimeout(resume, ms));

/** Walks to a hex, and then attacks if there is a target. Attacking downhill does one more damage. */
async function act(unit: Unit, range: Reachable<Point>, stop: Point, target?: Unit): Promise<void> {
  for (const { x, y } of range.pathTo(stop).points) {
    Object.assign(unit, { x, y });
    await pause(110);
  }
  unit.isReady = false;
  if (!target) return;
  shot = [unit, target];
  target.wounds += unit.damage + Number(heightOf(unit) > heightOf(target));
  await pause(350);
  shot = [];
  units = units.filter(({ wounds, health }) => wounds < health);
}

/** Each red unit attacks the weakest enemy that it can, or else marches towards the nearest one. */
async function endTurn(): Promise<void> {
  for (const unit of units.filter(({ side }) => side === 'Red')) {
    if (isOver()) return;
    const range = rangeOf(unit);
    const enemies = enemiesOf(unit).sort((a, b) => a.health - a.wounds - (b.health - b.wounds));
    const target = enemies.find((enemy) => postFor(unit, range, enemy));
    const march = board.findPath(unit, enemies, { within: 1, stepCost: slopeCost }).points;
    const farthest = march.findLast((hex) => range.costAt(hex) <= unit.moves && !unitAt(hex));
    await act(unit, range, (target && postFor(unit, range, target)) ?? farthest ?? unit, target);
  }
  for (const unit of units) unit.isReady = true;
  turn++;
}

/** The move that a click on this hex would make. */
function moveTo(hex: Point | undefined): { stop: Point; target?: Unit } | undefined {
  if (!selected || !hex) return undefined;
  const [{ unit, range }, target] = [selected, unitAt(hex)];
  if (!target) return range.costAt(hex) <= unit.moves ? { stop: hex } : undefined;
  const stop = target.side === 'Red' && postFor(unit, range, target);
  return stop ? { stop, target } : undefined;
}

async function click(hex: Point | undefined): Promise<void> {
  const [last, move, unit] = [selected, moveTo(hex), hex && unitAt(hex)];
  selected = unit?.side === 'Blue' && unit.isReady && !isOver() ? { unit, range: rangeOf(unit) } : undefined;
  if (last && move) await act(last.unit, last.range, move.stop, move.target);
  if (!units.some(({ side, isReady }) => side === 'Blue' && isReady)) await endTurn();
}

function newGame(): void {
  units = [KNIGHT, GUARD, ARCHER, GUARD, KNIGHT].flatMap((kind, rank) =>
    (['Blue', 'Red'] as const).map((side) => {
      const hex = { x: side === 'Blue' ? 0 : board.width - 1, y: 2 + rank };
      return { ...kind, ...hex, side, wounds: 0, isReady: true, shown: centreOf(hex) };
    }),
  );
  turn = 1;
}

// Input. It is ignored while a unit moves.
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
let view = new DOMMatrix();
let hovered: Point | undefined;

async function play(action: () => unknown): Promise<void> {
  if (isBusy) return;
  setBusy(true);
  await action();
  setBusy(false);
}
function setBusy(isOn: boolean): void {
  isBusy = isOn;
  for (const button of document.querySelectorAll<HTMLButtonElement>('#controls button')) button.disabled = isOn;
}
/** The centre of a hex on the canvas, in CSS pixels. */
export const toCanvas = (hex: Point): Point => view.transformPoint(centreOf(hex));
const hexAt = ({ offsetX, offsetY }: MouseEvent): Point | undefined =>
  hexes.findLast((hex) => Math.hypot(toCanvas(hex).x - offsetX, toCanvas(hex).y - offsetY) < 0.55 * view.a);
canvas.onpointermove = (event) => (hovered = hexAt(event));
canvas.onclick = (event) => play(() => click(hexAt(event)));
for (const [textContent, action] of Object.entries({ 'End turn': endTurn, 'New game': newGame })) {
  const onclick = (): Promise<void> => play(() => click(undefined).then(action));
  document
    .querySelector('#controls')
    ?.append(Object.assign(document.createElement('button'), { textContent, onclick }));
}

// Drawing.
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;

function polygon({ x, y }: Point, radius: number, corners: number, fillStyle: string, strokeStyle = '#0003'): void {
  Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 0.04 }).beginPath();
  for (let angle = 0; angle < 6.28; angle += (2 * Math.PI) / corners)
    pen.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
  pen.closePath();
  pen.fill();
  pen.stroke();
}
function label({ x, y }: Point, text: string, size: number, fillStyle: string): void {
  pen.save();
  Object.assign(pen, { fillStyle, font: 'bold 20px system-ui', textAlign: 'center', textBaseline: 'middle' });
  pen.transform(size / 20, 0, 0, size / 20, x, y);
  pen.fillText(text, 0, 0);
  pen.restore();
}
function line(path: readonly Point[], strokeStyle: string): void {
  Object.assign(pen, { strokeStyle, lineWidth: 0.09, lineCap: 'round', lineJoin: 'round' }).beginPath();
  for (const { x, y } of path.map(centreOf)) pen.lineTo(x, y);
  pen.stroke();
}

function drawHex(hex: Point): void {
  const [{ x, y }, kind] = [centreOf(hex), terrain[hex.y][hex.x]];
  for (let level = heightOf(hex) + 1; level > 0; level--) polygon({ x, y: y + 0.13 * level }, 0.575, 6, '#6b5a41');
  polygon({ x, y }, 0.575, 6, GROUND[kind]?.[heightOf(hex)] ?? '#4a90c2');
  for (const side of kind === 'f' ? [-1, 1, 0] : [])
    polygon({ x: x + 0.22 * side, y: y + (side ? 0.15 : -0.15) }, 0.22, 3, '#2d6639');
  if (!selected || selected.range.costAt(hex) === Infinity) return;
  polygon({ x, y }, 0.5, 6, isControlled(hex, selected.unit) ? '#ff8a3cb0' : '#ffffff60', '#fff');
  label({ x, y }, String(selected.range.costAt(hex)), 0.3, '#1d2433');
}

function drawUnit(unit: Unit): void {
  const goal = centreOf(unit);
  const [x, y] = [0.7 * unit.shown.x + 0.3 * goal.x, 0.7 * unit.shown.y + 0.3 * goal.y];
  unit.shown = { x, y };
  const colour = unit.side === 'Red' ? '#d93636' : unit.isReady ? '#1f6fd6' : '#6c82a3';
  if (unit === selected?.unit || moveTo(unit)) polygon({ x, y }, 0.47, 24, '#ffe14d');
  polygon({ x, y }, 0.37, 24, colour, '#fff');
  label({ x, y: y + 0.02 }, `${unit.name[0]}${Math.max(unit.health - unit.wounds, 0)}`, 0.34, '#fff');
}

function frame(): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const scale = Math.min(width / 11.8, height / 8.8);
  view = new DOMMatrix([scale, 0, 0, scale, width / 2 - 5.25 * scale, height / 2 - 3.46 * scale]);
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  pen.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(view));
  hexes.forEach(drawHex);
  const move = moveTo(hovered);
  if (selected && move) line(selected.range.pathTo(move.stop).points, '#1f6fd6');
  line(move?.target ? [move.stop, move.target] : shot, '#ffe14d');
  units.forEach(drawUnit);
  const hint = selected ? `${selected.unit.name}: choose a hex or a ringed enemy.` : 'Choose a blue unit.';
  const output = document.querySelector('output') as HTMLOutputElement;
  const text = isOver() ? `${units[0].side} wins.` : `Turn ${turn}. ${isBusy ? 'Moving...' : hint}`;
  if (output.value !== text) output.value = text;
  requestAnimationFrame(frame);
}
newGame();
frame();
