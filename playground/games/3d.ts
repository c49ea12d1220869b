// A crowd in a 3D level, drawn by three.js: ramps, floors, a jump link, crates, and levels from .glb and .obj files.
// It needs a page with a <canvas> that has a size in CSS, a <div id="controls"> and an <output>.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { type Crowd, createCrowd, type Geometry, NavMesh3D, type Point3, type Task } from 'wayfast';
import { readGltf, readObj, readThreeObject } from 'wayfast/formats';

const [AGENTS, JUMP_HEIGHT] = [60, 2];
type Level = { name: string; geometry: Geometry; jump?: [THREE.Vector3, THREE.Vector3]; goal?: Point3 };

/** A yard with two floors above it, random pillars, and a tower that only a jump leads to. */
function generateLevel(): Level {
  const parts = new THREE.Group();
  /** A box, by the centre of its top. With `rise`, it is a ramp that climbs that much towards +z. */
  const add = (x: number, y: number, z: number, width: number, depth: number, thickness: number, rise = 0): void => {
    const slope = new THREE.Matrix4().makeShear(0, 0, 0, 0, 0, rise / depth);
    const shape = new THREE.BoxGeometry(width, thickness, depth).applyMatrix4(slope);
    parts.add(new THREE.Mesh(shape.translate(x, y - thickness / 2, z)));
  };
  add(0, 0, 0, 44, 40, 1); // the yard
  add(-6, 4, -8, 28, 10, 0.5); // the first floor
  add(-17, 2, 3, 6, 12, 0.5, -4); // its ramps
  add(5, 2, 3, 6, 12, 0.5, -4);
  add(-6, 5.5, -15, 6, 4, 0.5, -2.99); // the ramp to the second floor
  add(-6, 7, -20, 28, 6, 0.5);
  add(18, 4, -8, 8, 12, 4); // the tower
  for (const x of [-12, -6, 0]) add(x, 3.5, -4, 1, 1, 3.5);
  for (const x of [-19, -11, -1, 7]) add(x, 6.5, -19, 1, 1, 6.5);
  for (let pillar = 0; pillar < 6; pillar++)
    add(-17 + 7 * pillar, 2.5, 12 + 6 * Math.random(), 1 + 3 * Math.random(), 1, 2.5);
  const jump: Level['jump'] = [new THREE.Vector3(7, 4, -8), new THREE.Vector3(15, 4, -8)];
  return { name: 'The yard', geometry: readThreeObject(parts), jump, goal: { x: 19, y: 4, z: -8 } };
}

// The scene.
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
output.value = 'Starting WebGL. If this text stays, the browser has none.';
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
export const camera = new THREE.PerspectiveCamera();
const orbit = new OrbitControls(camera, canvas);
const paint = (color: string, more?: object): THREE.Material =>
  new THREE.MeshLambertMaterial({ color, flatShading: true, ...more });
const solid = new THREE.Mesh(undefined, paint('#c9c2b4'));
const walkable = new THREE.Mesh(undefined, paint('white', { vertexColors: true, transparent: true, opacity: 0.7 }));
const arc = new THREE.Mesh(undefined, paint('#ffd23f'));
const flag = new THREE.Mesh(new THREE.ConeGeometry(0.5, 1.4).rotateX(Math.PI).translate(0, 3.2, 0), paint('#ff4d4d'));
const capsule = new THREE.CapsuleGeometry(1, 2).scale(1, 0.25, 1).translate(0, 0.5, 0);
const bodies = new THREE.InstancedMesh(capsule, paint('white'), AGENTS);
for (let id = 0; id < AGENTS; id++) bodies.setColorAt(id, new THREE.Color().setHSL(0.85 + id / AGENTS / 3, 1, 0.55));
export const crates = new THREE.Group();
const crateShape = new THREE.BoxGeometry().translate(0, 0.5, 0);
const wood = paint('#c47a35');
const sun = new THREE.DirectionalLight('white', 1.8);
const sky = new THREE.HemisphereLight('white', '#445', 1.5);
const scene = new THREE.Scene().add(solid, walkable, arc, flag, bodies, crates, sun, sun.target, sky);
renderer.shadowMap.enabled = sun.castShadow = solid.castShadow = bodies.castShadow = true;
solid.receiveShadow = walkable.receiveShadow = true;
bodies.frustumCulled = false;

function reshape(model: THREE.Mesh, { positions, indices }: Geometry): void {
  model.geometry.dispose();
  model.geometry = new THREE.BufferGeometry().setIndex(indices ? Array.from(indices) : null);
  model.geometry.setAttribute('position', new THREE.BufferAttribute(Float32Array.from(positions), 3));
}

/** Shows the walkable ground just above the level. Its colour changes with height, to tell the floors apart. */
function showWalkable(mesh: NavMesh3D): void {
  const ground = mesh.getGeometry();
  const heights = Array.from(ground.positions.filter((_, at) => at % 3 === 1));
  const colours = heights.flatMap((y) =>
    new THREE.Color().setHSL(0.45 + 0.13 * Math.sin(y / 3 - 1), 0.7, 0.35).toArray(),
  );
  reshape(walkable, ground);
  walkable.geometry.setAttribute('color', new THREE.Float32BufferAttribute(colours, 3));
}

function lookAtLevel(): void {
  const { center, radius } = new THREE.Box3().setFromObject(solid).getBoundingSphere(new THREE.Sphere());
  Object.assign(orbit, { minDistance: radius / 10, maxDistance: 5 * radius }).target.copy(center);
  camera.position.set(0.35, 1.3, 1.65).multiplyScalar(radius).add(center);
  Object.assign(camera, { near: radius / 50, far: 50 * radius });
  sun.position.set(-0.4, 1, 0.5).multiplyScalar(radius).add(center);
  sun.target.position.copy(center);
  sun.shadow.camera.copy(new THREE.OrthographicCamera(-radius, radius, radius, -radius, 0, 3 * radius));
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.bias = -0.002;
  orbit.update();
}

// Navigation. The old world goes on running during a bake, and stays if the bake fails.
type AgentSize = { agentRadius: number; agentHeight: number };
export let world: { level: Level; size: AgentSize; mesh: NavMesh3D; crowd: Crowd<Point3>; ids: number[] } | undefined;
let bake: { level: Level; size: AgentSize; task?: Task<NavMesh3D> } | undefined;
let problem = '';
const describeProblem = (name: string | undefined, error: unknown): string =>
  `${name}: ${(error as Error).message} (This page needs a level in one file, in metres, with y up.)`;

function startBake(level: Level): void {
  const size = { agentRadius: radiusSlider.valueAsNumber, agentHeight: heightSlider.valueAsNumber };
  bake?.task?.dispose();
  [bake, problem] = [{ level, size }, ''];
}

function enter(level: Level, size: AgentSize, mesh: NavMesh3D): void {
  // Start in the largest connected part, and not on some roof. Agents keep their places if the level is the same.
  const samples = Array.from({ length: 24 }, (_, seed) => mesh.randomPoint({ seed }) as Point3);
  const counts = samples.map((from) => samples.filter((to) => mesh.connected(from, to)).length);
  const from = samples[counts.indexOf(Math.max(...counts))];
  const old = world?.level === level ? world.crowd : undefined;
  const crowd = createCrowd(mesh);
  const placeOf = (id: number): Point3 => old?.position(id) ?? (mesh.randomPoint({ seed: id, from }) as Point3);
  const ids = Array.from({ length: AGENTS }, (_, id) => crowd.add(placeOf(id), { speed: 5 + (id % 5) / 2 }));
  world?.crowd.dispose();
  world?.mesh.dispose();
  [world, problem] = [{ level, size, mesh, crowd, ids }, ''];
  arc.visible = level.jump !== undefined;
  if (level.jump) {
    const [start, end] = level.jump;
    mesh.addLink(start, end);
    const top = start.clone().lerp(end, 0.5);
    top.y += 2 * JUMP_HEIGHT;
    arc.geometry.dispose();
    arc.geometry = new THREE.TubeGeometry(new THREE.QuadraticBezierCurve3(start, top, end), 20, 0.1);
  }
  if (!old) {
    crates.clear();
    flag.visible = level.goal !== undefined;
    flag.position.copy(level.goal ?? from);
    reshape(solid, level.geometry);
    lookAtLevel();
  }
  for (const crate of crates.children) block(mesh, crate);
  if (flag.visible) crowd.moveGroup(ids, flag.position);
  showWalkable(mesh);
  flag.scale.setScalar(size.agentHeight / 1.8);
  walkable.position.y = size.agentRadius / 3;
}

function block(mesh: NavMesh3D, { userData, scale }: THREE.Object3D): void {
  const [{ x, y, z }, half] = [userData.ground, scale.x / 2];
  const points = [0, 1, 2, 3].map((at) => ({ x: x + (at % 3 ? half : -half), y, z: z + (at > 1 ? half : -half) }));
  userData.obstacle = mesh.addObstacle({ points, height: scale.y });
}

// Input. A drag turns the camera. A click sends the crowd, drops a crate or removes one.
let pressed = { x: 0, y: 0 };
canvas.onpointerdown = ({ x, y }) => (pressed = { x, y });
canvas.onclick = ({ x, y, offsetX, offsetY, shiftKey }) => {
  if (!world || Math.hypot(x - pressed.x, y - pressed.y) > 6) return;
  const ray = new THREE.Raycaster();
  ray.setFromCamera(
    new THREE.Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight),
    camera,
  );
  const [hit] = ray.intersectObjects([solid, crates]);
  const ground = hit && world.mesh.nearestPoint(hit.point);
  problem = '';
  if (hit?.object.parent === crates) {
    world.mesh.removeObstacle(hit.object.removeFromParent().userData.obstacle);
  } else if (ground && (shiftKey || crateBox.checked)) {
    const crate = Object.assign(new THREE.Mesh(crateShape, wood), { castShadow: true, userData: { ground } });
    crate.position.copy(ground).y += 3;
    crate.scale.setScalar(5 * world.size.agentRadius);
    crates.add(crate);
    block(world.mesh, crate);
  } else if (ground) {
    world.crowd.moveGroup(world.ids, ground);
    flag.position.copy(ground);
    flag.visible = true;
    return;
  }
  showWalkable(world.mesh);
};

/** For a part of the level that the crowd cannot walk to. */
function teleport(): void {
  for (const id of world?.ids ?? []) {
    const place = world?.mesh.randomPoint({ seed: id, from: flag.position });
    if (place) world?.crowd.teleport(id, place);
  }
}

async function open(files: FileList | null | undefined): Promise<void> {
  const isLevel = ({ name }: File): boolean => /\.(glb|gltf|obj)$/i.test(name);
  const file = [...(files ?? [])].find(isLevel) ?? files?.[0];
  if (!file) return;
  try {
    if (!isLevel(file)) throw new Error('A level must be a .glb, .gltf or .obj file');
    const bytes = new Uint8Array(await file.arrayBuffer());
    startBake({ name: file.name, geometry: /\.obj$/i.test(file.name) ? readObj(bytes) : await readGltf(bytes) });
  } catch (error) {
    problem = describeProblem(file.name, error);
  }
}
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files);
};

function addControl<Tag extends 'input' | 'progress'>(
  text: string,
  tag: Tag,
  fields: object,
): HTMLElementTagNameMap[Tag] {
  const label = Object.assign(document.createElement('label'), { textContent: text });
  document.querySelector('#controls')?.append(label);
  return label.appendChild(Object.assign(document.createElement(tag), fields));
}
const slider = { type: 'range', step: 0.05, onchange: () => startBake((bake ?? world)?.level ?? generateLevel()) };
const crateBox = addControl('Drop crates', 'input', { type: 'checkbox' });
const radiusSlider = addControl('Radius', 'input', { ...slider, min: 0.1, max: 1, value: 0.4 });
const heightSlider = addControl('Height', 'input', { ...slider, min: 0.3, max: 4, value: 1.8 });
const picker = addControl('Your level', 'input', { type: 'file', multiple: true });
picker.onchange = () => open(picker.files).then(() => (picker.value = ''));
addControl('', 'input', { type: 'button', value: 'Teleport to the flag', onclick: teleport });
addControl('', 'input', { type: 'button', value: 'New yard', onclick: () => startBake(generateLevel()) });
const progress = addControl('Bake', 'progress', { value: 0 });

const timer = new THREE.Timer();
const matrix = new THREE.Matrix4();
startBake(generateLevel());
renderer.setAnimationLoop(() => {
  const seconds = Math.min(timer.update().getDelta(), 0.25);
  try {
    if (bake) bake.task ??= NavMesh3D.startBake(bake.level.geometry, bake.size);
    // A quarter of each frame goes to the bake, so that it also finishes soon where drawing is slow.
    const mesh = bake?.task?.step({ ms: Math.max(8, 250 * seconds) });
    if (bake && mesh) enter(bake.level, bake.size, mesh);
    if (mesh) bake = undefined;
  } catch (error) {
    [problem, bake] = [describeProblem(bake?.level.name, error), undefined];
    if (world)
      [radiusSlider.valueAsNumber, heightSlider.valueAsNumber] = [world.size.agentRadius, world.size.agentHeight];
  }
  progress.value = bake?.task?.progress ?? 1;
  if (!world) return;
  const { crowd, ids, size, level } = world;
  crowd.update(seconds);
  for (const id of ids) {
    const [{ x, y, z }, jumped] = [crowd.position(id), crowd.link(id)?.progress ?? 0];
    matrix.makeScale(size.agentRadius, size.agentHeight, size.agentRadius);
    bodies.setMatrixAt(id, matrix.setPosition(x, y + 4 * JUMP_HEIGHT * jumped * (1 - jumped), z));
  }
  bodies.instanceMatrix.needsUpdate = true;
  for (const { position, userData } of crates.children)
    position.y = Math.max(userData.ground.y, position.y - 12 * seconds);
  const count = (status: string): number => ids.filter((id) => crowd.status(id) === status).length;
  const state = `${count('moving')} moving, ${count('arrived')} arrived, ${count('stuck')} stuck`;
  const text = bake
    ? `Baking ${bake.level.name}...`
    : `${level.name}: ${state}. Radius ${size.agentRadius}, height ${size.agentHeight}`;
  if (output.value !== (problem || text))
    Object.assign(output, { value: problem || text, className: problem && 'error' });
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.25);
  camera.updateProjectionMatrix();
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.floor(side * Math.min(devicePixelRatio, 2)),
  );
  if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
  renderer.render(scene, camera);
});
