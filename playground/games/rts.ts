// A real-time strategy game: 2,000 units of two sizes in one crowd, with box selection, group orders and buildings.
// It needs a page with a <canvas> that has a size and `touch-action: none` in CSS, a <div id="controls"> and an <output>.

import { createCrowd, NavMesh, type Point } from 'wayfast';

const [WIDTH, HEIGHT, BUILDING_SIDE] = [132, 88, 6];
const SOLDIER = { radius: 0.4, speed: 5 };
const TANK = { radius: 1.1, speed: 4 };
const COLOURS = ['#5ab0ff', '#ff7a6b', '#ffd257', '#cf9bff'];

const box = (x: number, y: number, width: number, height: number): Point[] =>
  [0, 1, 2, 3].map((corner) => ({ x: corner % 3 ? x + width : x, y: corner > 1 ? y + height : y }));
const blob = (x: number, y: number, radius: number): Point[] =>
  Array.from({ length: 11 }, (_, corner) => {
    const [angle, reach] = [(corner / 11) * 2 * Math.PI, radius * (1 + 0.18 * Math.sin(x + 5 * corner))];
    return { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
  });

// The wall has two wide gates. The three gaps between them are too narrow for a tank.
const walls = [0, 30, 37.5, 45, 52.5, 80].map((y) => box(65, y, 2, y % 80 ? 5.5 : 8));
const lakes = [blob(40, 26, 6), blob(36, 62, 5), blob(95, 28, 5), blob(92, 62, 6.5)];
export const mesh = NavMesh.fromOutline({ outline: box(0, 0, WIDTH, HEIGHT), obstacles: [...walls, ...lakes] });
export const crowd = createCrowd(mesh);

// There are 20 squads, each of 96 soldiers and 4 tanks. A squad patrols until the player gives its units an order.
const camps = Array.from({ length: 20 }, (_, at) => ({ x: [9, 23, 109, 123][at % 4], y: 10 + 17 * (at >> 2) }));
export const units = camps.flatMap(({ x, y }, squad) =>
  Array.from({ length: 100 }, (_, rank) => {
    const isTank = rank >= 96;
    const [across, down] = isTank ? [2.8 * (rank - 97.5), 5] : [(rank % 12) - 5.5, Math.floor(rank / 12) - 4.5];
    const id = crowd.add({ x: x + across, y: y + down }, isTank ? TANK : SOLDIER);
    return { id, squad, isTank, heading: 0, isSelected: false, isPatrolling: true };
  }),
);
type Unit = (typeof units)[number];
const [positions, velocities] = [0, 1].map(() => new Float32Array(2 * units.length));
const positionOf = (id: number): Point => ({ x: positions[2 * id], y: positions[2 * id + 1] });
/** The centre of each building, by the id of its obstacle. */
export const buildings = new Map<number, Point>();
const footprint = ({ x, y }: Point, side = BUILDING_SIDE): Point[] => box(x - side / 2, y - side / 2, side, side);
let [isBuilding, patrols, flag] = [false, 0, { x: 0, y: 0, age: 1 }];

/** Sends each squad to a random place, unless most of it is still on its way. */
function patrol(): void {
  for (let squad = 0; squad < camps.length; squad++) {
    const ids = units.filter((unit) => unit.squad === squad && unit.isPatrolling).map(({ id }) => id);
    if (!ids.length || ids.filter((id) => crowd.status(id) === 'moving').length > 0.8 * ids.length) continue;
    const goal = mesh.randomPoint({ seed: patrols++ });
    if (goal) crowd.moveGroup(ids, goal);
  }
}

function order(goal: Point): void {
  const selected = units.filter((unit) => unit.isSelected);
  for (const unit of selected) unit.isPatrolling = false;
  const ids = selected.map(({ id }) => id);
  crowd.moveGroup(ids, goal);
  flag = { ...goal, age: ids.length ? 0 : 1 };
}

/** The crowd notices the edit by itself: it repairs its routes, and units walk out of a new building. */
function buildOrRemove(at: Point): void {
  for (const [id, { x, y }] of buildings) {
    if (Math.max(Math.abs(at.x - x), Math.abs(at.y - y)) > BUILDING_SIDE / 2) continue;
    mesh.removeObstacle(id);
    buildings.delete(id);
    return;
  }
  if (mesh.isWalkable(at)) buildings.set(mesh.addObstacle(footprint(at)), at);
}

function select(isChosen: (unit: Unit) => boolean): void {
  for (const unit of units) unit.isSelected = isChosen(unit);
  setBuilding(false);
}

// Input. A drag selects, and a click or a tap gives an order or builds.
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
/** From the world to the canvas, in CSS pixels. */
export let view = new DOMMatrix();
let pointer: Point | undefined;
let dragStart: Point | undefined;

function toWorld({ offsetX, offsetY }: PointerEvent): Point {
  const { x, y } = view.inverse().transformPoint({ x: offsetX, y: offsetY });
  return { x, y };
}
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.onpointermove = (event) => (pointer = toWorld(event));
canvas.onpointerleave = canvas.onpointercancel = () => (pointer = dragStart = undefined);
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  if (event.button === 2) order(toWorld(event));
  else pointer = dragStart = toWorld(event);
};
canvas.onpointerup = (event) => {
  const [from, to] = [dragStart, toWorld(event)];
  dragStart = undefined;
  if (!from) return;
  if (isBuilding) return buildOrRemove(to);
  if (Math.hypot(to.x - from.x, to.y - from.y) < 2) return order(to);
  const isInBox = ({ x, y }: Point): boolean => (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0;
  select((unit) => isInBox(positionOf(unit.id)) || (event.shiftKey && unit.isSelected));
};

function addButton(textContent: string, onclick: () => void): HTMLButtonElement {
  const button = Object.assign(document.createElement('button'), { textContent, onclick });
  document.querySelector('#controls')?.append(button);
  return button;
}
function setBuilding(isOn: boolean): void {
  isBuilding = isOn;
  buildButton.ariaPressed = String(isOn);
}
addButton('Select all', () => select(() => true));
addButton('Select tanks', () => select((unit) => unit.isTank));
const buildButton = addButton('Build', () => setBuilding(!isBuilding));
addButton('Patrol', () => {
  for (const unit of units) Object.assign(unit, { isPatrolling: true, isSelected: false });
});

// Drawing.
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;

function paint(polygon: readonly Point[], fillStyle: string, strokeStyle = fillStyle, lineWidth = 0.3): void {
  Object.assign(pen, { fillStyle, strokeStyle, lineWidth, lineJoin: 'round' }).beginPath();
  for (const { x, y } of polygon) pen.lineTo(x, y);
  pen.closePath();
  pen.fill();
  pen.stroke();
}

const colourOf = (unit: Unit): string => (unit.isSelected ? '#fff' : COLOURS[unit.squad % 4]);

function drawTank(tank: Unit): void {
  const [{ x, y }, dx, dy] = [positionOf(tank.id), velocities[2 * tank.id], velocities[2 * tank.id + 1]];
  if (Math.hypot(dx, dy) > 1) tank.heading = Math.atan2(dy, dx);
  pen.save();
  pen.translate(x, y);
  pen.rotate(tank.heading);
  pen.fillStyle = colourOf(tank);
  pen.fillRect(-0.9, -0.7, 1.7, 1.4);
  pen.fillRect(0, -0.15, 1.4, 0.3);
  pen.fillStyle = '#0006';
  pen.fillRect(-0.45, -0.35, 0.8, 0.7);
  pen.restore();
}

function draw(): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  // On an upright screen, the map is turned on its side.
  const turn = height > width ? 90 : 0;
  const scale = 0.98 * Math.min(Math.max(width, height) / WIDTH, Math.min(width, height) / HEIGHT);
  view = new DOMMatrix()
    .translate(width / 2, height / 2)
    .rotate(turn)
    .scale(scale)
    .translate(-WIDTH / 2, -HEIGHT / 2);
  const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  pen.reset();
  pen.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(view));
  paint(box(0, 0, WIDTH, HEIGHT), '#2c4634');
  for (const lake of lakes) paint(lake, '#2a6690', '#6f8f6a', 0.6);
  for (const wall of walls) paint(wall, '#9aa3ad', '#5c656f');
  // Soldiers are the round ends of very short lines. One stroke for each colour is much faster than a fill for each soldier.
  for (const strokeStyle of [...COLOURS, '#fff']) {
    Object.assign(pen, { strokeStyle, lineWidth: 2 * SOLDIER.radius, lineCap: 'round' }).beginPath();
    for (const unit of units) {
      if (unit.isTank || colourOf(unit) !== strokeStyle) continue;
      const { x, y } = positionOf(unit.id);
      pen.moveTo(x, y);
      pen.lineTo(x + 0.01, y);
    }
    pen.stroke();
  }
  for (const unit of units) if (unit.isTank) drawTank(unit);
  for (const centre of buildings.values()) {
    paint(footprint(centre), '#b5653a', '#5e2f17');
    paint(footprint(centre, BUILDING_SIDE / 2), '#d98c55', '#5e2f17');
  }
  if (flag.age < 1) paint(footprint(flag, 5 * (1 - flag.age)), '#fff3', '#fff');
  if (pointer && isBuilding) paint(footprint(pointer), '#d98c5566', '#fff');
  if (pointer && dragStart && !isBuilding)
    paint(box(pointer.x, pointer.y, dragStart.x - pointer.x, dragStart.y - pointer.y), '#fff2', '#fff', 0.2);
}

function report(): void {
  const moving = units.filter(({ id }) => crowd.status(id) === 'moving').length;
  const selected = units.filter((unit) => unit.isSelected).length;
  const output = document.querySelector('output') as HTMLOutputElement;
  output.value = `${units.length} units: ${moving} moving, ${selected} selected. Buildings: ${buildings.size}`;
}

let [lastTime, frames] = [0, 0];
function frame(time: number): void {
  // After a slow frame the game slows down. Catching up would take the crowd two steps, and make the next frame slow too.
  const seconds = Math.min((time - lastTime) / 1000, 1 / 40);
  lastTime = time;
  flag.age += seconds;
  if (frames++ % 30 === 0) patrol();
  crowd.update(seconds);
  crowd.writePositions(positions);
  crowd.writeVelocities(velocities);
  draw();
  if (frames % 6 === 1) report();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
