// The page's entry point: it switches scenes, opens files and runs the frame loop.

import { MAP_KEYS } from './board.js';
import { element, find, Group } from './controls.js';
import type { GivenFile } from './file-store.js';
import { Folder, isScenario, type Opened } from './files.js';
import { Input } from './input.js';
import { Journal } from './journal.js';
import { storeLevel } from './levels.js';
import { Builds, clearNotices, notify, notifyError } from './notices.js';
import { readDropped, readPicked } from './picked-files.js';
import type { Page, Scene } from './scene.js';
import { antsScene } from './scenes/ants.js';
import { chaseScene } from './scenes/chase.js';
import { crowdScene } from './scenes/crowd.js';
import { explainScene } from './scenes/explain.js';
import { graphScene } from './scenes/graph.js';
import { meshScene } from './scenes/mesh.js';
import { raceScene } from './scenes/race.js';
import { searchScene } from './scenes/search.js';
import { vehicleScene } from './scenes/vehicle.js';
import { Stage } from './stage.js';
import tabs from './tabs.json' with { type: 'json' };
import { showWallChooser } from './wall-chooser.js';

/** `wayfast play MAP` puts the map's files here. */
declare const givenFiles: readonly { name: string; base64: string }[];
/** And the names of its walls here, if it was given `--walls`. */
const { givenWalls } = self as { givenWalls?: readonly string[] };

const SCENES: Readonly<Record<string, (page: Page) => Scene>> = {
  search: searchScene,
  explain: explainScene,
  crowd: crowdScene,
  mesh: meshScene,
  chase: chaseScene,
  vehicle: vehicleScene,
  ants: antsScene,
  race: raceScene,
  graph: graphScene,
};
const GRID_SCENES = ['search', 'explain', 'crowd', 'chase', 'ants', 'race'];
const MAX_FRAME_SECONDS = 0.1;
/** Firefox opens no address that is longer than this, and Chromium none that is twice as long. */
const MAX_ADDRESS = 2 ** 20;

const stage = new Stage(find('canvas'));
const input = new Input(stage);
const builds = new Builds();
const folder = new Folder();
const journal = new Journal(Object.keys(SCENES));
const { loaded } = journal;

function record(): void {
  journal.record();
  find<HTMLButtonElement>('#undo').disabled = !journal.canMove(-1);
  find<HTMLButtonElement>('#redo').disabled = !journal.canMove(1);
}

/** Ends any drag and records its result. This must come before the settings are replaced. */
function finishEdit(): void {
  input.release();
  record();
}

/** Creates the scene from its settings. */
function showScene(): void {
  const { settings, scene } = journal;
  const lacksFile =
    (settings.text('scene') === 'graph' && !loaded.graph) || (settings.text('world') === 'own' && !loaded.mesh);
  const before = stage.scene;
  const focused = (document.activeElement as HTMLSelectElement | null)?.name;
  input.release();
  builds.dropAll();
  before?.dispose();
  clearNotices();
  for (const selector of ['#panel', '#heads']) find(selector).replaceChildren();
  for (const tab of document.querySelectorAll<HTMLButtonElement>('nav button')) {
    tab.ariaPressed = String(tab.value === scene);
    tab.hidden = tab.value === 'graph' && !loaded.graph;
  }
  const page: Page = {
    settings,
    builds,
    loaded,
    restart,
    group: (title) => new Group(find('#panel'), settings, title),
    head: () => new Group(find('#heads'), settings),
    redraw() {
      stage.isDirty = true;
    },
  };
  try {
    stage.show(SCENES[scene](page), before);
  } catch (error) {
    stage.show(undefined, before);
    notifyError(error);
  }
  if (focused) find(`[name="${focused}"]`)?.focus();
  if (lacksFile) notify('This address was made with a mesh or graph file, which it cannot hold. Drop that file here.');
  if (settings.text('scene') === 'graph' && !loaded.graph) settings.clear('scene');
  record();
}

/** Shows the scene after its settings have changed. Another scene or map gets its own entry in the browser's history. */
function restart(): void {
  if (journal.hasChanged) journal.addEntry();
  showScene();
}

function undoOrRedo(step: -1 | 1): void {
  finishEdit();
  if (journal.move(step)) showScene();
}

/**
 * Puts the result of `read` into the settings, and calls `show`. If `read` throws, nothing changes. `isTripOnly` says that
 * the user gave only a scenario.
 */
function load(read: () => Opened, isTripOnly = false, show: () => void = restart): void {
  finishEdit();
  try {
    const { cells, mesh, graph, trip, remark, wallChoice } = read();
    const isOnGrid = cells && GRID_SCENES.includes(journal.scene);
    const [width, height] = journal.settings.numbers('own');
    // A scenario for the map that is shown moves only the start and the goal, and keeps what has been drawn on it.
    const keepsMap = isOnGrid && isTripOnly && width === cells.level.width && height === cells.level.height;
    if (!isOnGrid && !(mesh && journal.scene === 'mesh')) journal.switchTo(cells ? 'search' : mesh ? 'mesh' : 'graph');
    Object.assign(loaded, mesh && { mesh }, graph && { graph });
    const { settings, scene } = journal;
    if (!keepsMap) settings.clear(...MAP_KEYS, 'moved');
    if (scene === 'mesh') settings.set('world', 'own');
    else if (mesh) journal.amend('mesh', { world: 'own', moved: undefined, start: undefined, goal: undefined });
    if (trip)
      for (const [key, { x, y }] of Object.entries({ start: trip.from, goal: trip.to })) settings.set(key, [x, y]);
    if (cells && scene !== 'mesh' && !keepsMap) {
      storeLevel(settings, cells.level);
      settings.set('shape', cells.shape);
      const values = Object.fromEntries(['map', 'shape', ...MAP_KEYS].map((key) => [key, settings.text(key)]));
      for (const name of GRID_SCENES) if (name !== scene) journal.amend(name, values);
    }
    show();
    showWallChooser(wallChoice, (walls) => load(() => folder.chooseWalls(walls)));
    if (remark) notify(remark);
  } catch (error) {
    notifyError(error);
  }
}

function open(files: readonly GivenFile[], walls?: readonly string[], show?: () => void): void {
  if (files.length) load(() => folder.open(files, walls), files.every(isScenario), show);
}

let lastFrame = performance.now();

function frame(now: number): void {
  requestAnimationFrame(frame);
  try {
    builds.step();
    stage.scene?.update?.(Math.min(Math.max(now - lastFrame, 0) / 1000, MAX_FRAME_SECONDS));
    stage.draw();
  } catch (error) {
    notifyError(error);
  }
  lastFrame = now;
}

for (const name of Object.keys(SCENES)) {
  const onclick = (): void => {
    finishEdit();
    journal.switchTo(name);
    restart();
  };
  find('nav').append(
    element('button', { type: 'button', value: name, onclick }, name[0].toUpperCase() + name.slice(1)),
  );
}
for (const [name, title] of Object.entries(tabs.games)) {
  const link = element('a', { className: 'game-tab', href: `${name}.html` }, title);
  link.onclick = () => {
    finishEdit();
    journal.leave();
    // A dropped mesh or graph lives only in this page, so the game then opens beside it.
    link.target = loaded.mesh || loaded.graph ? '_blank' : '';
  };
  find('nav').append(link);
}
const chooser = find<HTMLInputElement>('input[type="file"]');
chooser.onchange = async () => {
  await readPicked(chooser.files).then(open, notifyError);
  chooser.value = '';
};
find('#open').onclick = () => Object.assign(chooser, { webkitdirectory: false }).click();
find('#open-folder').onclick = () => Object.assign(chooser, { webkitdirectory: true }).click();
find('#share').onclick = () => {
  finishEdit();
  const { settings, scene } = journal;
  if (settings.close().length > MAX_ADDRESS)
    return notify('This map is too large for a link. Share its file instead.', true);
  const caveat = scene === 'graph' || settings.text('world') === 'own' ? ' It does not hold your file.' : '';
  const fallback = (): void => notify(`Copy the link from the address bar.${caveat}`);
  navigator.clipboard?.writeText(location.href).then(() => notify(`The link is copied.${caveat}`), fallback) ??
    fallback();
};
find('#notice button').onclick = () => notify(undefined);
find('#zoom-in').onclick = () => stage.zoom(1.5);
find('#zoom-out').onclick = () => stage.zoom(1 / 1.5);
find('#fit').onclick = () => stage.fit();
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  if (event.dataTransfer) readDropped(event.dataTransfer).then(open, notifyError);
};
find('#undo').onclick = () => undoOrRedo(-1);
find('#redo').onclick = () => undoOrRedo(1);
document.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
  event.preventDefault();
  undoOrRedo(key === 'y' || event.shiftKey ? 1 : -1);
};
// Every edit ends with one of these events, so a whole stroke is one step for Undo.
for (const type of ['pointerup', 'pointercancel', 'keyup', 'change'])
  document.addEventListener(type, () => input.isDragging || record());
window.onpopstate = () => {
  input.release();
  journal.followBrowser();
  showScene();
};

const hadAddress =
  location.hash.length > 1 &&
  !journal.isFirstVisit &&
  !['graph', 'own'].includes(journal.settings.text('world') ?? journal.settings.text('scene') ?? '');
showScene();
if (!hadAddress)
  open(
    givenFiles.map(({ name, base64 }) => ({
      name,
      bytes: Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0)),
    })),
    givenWalls,
    showScene,
  );
requestAnimationFrame(frame);
