// Saves and loads crowds. docs/saving.md gives the layout. The header and the first array hold what the game has set and where the agents
// are, and every later release must be able to open them. The second array holds the rest, and is used only if its layout is this release's.

import { checkSaved, openSavedObject, writeSavedObject } from '../maps/saved-map.js';
import { badSave } from '../planner/saved.js';
import type { Pointer } from '../runtime/module.js';
import { checkQuantity, DEFAULT_SETTINGS, readAgentOptions } from './agent-options.js';
import type { CrowdMap } from './crowd-map.js';
import { AgentField, type CrowdSettings, type CrowdState, MAX_AGENTS } from './crowd-state.js';

/** Raise this whenever the state in Wasm is stored differently, or means something else. */
const STATE_LAYOUT = 2;
const NUMBERS_PER_AGENT = 13;
const MAX_COORDINATE = 1e15;

/** The first number of an agent. */
const FREE_ID = 0;
const NO_ORDER = 1;
const HAS_GOAL = 2;
const HAS_VELOCITY = 3;

interface Header extends CrowdSettings {
  readonly map: { readonly kind: string; readonly fingerprint: number };
  readonly radii: readonly number[];
  readonly layout: number;
}

function transferState(state: CrowdState<unknown>, loaded?: Uint32Array): Uint32Array {
  const { wasm } = state;
  const { arena } = state.map;
  const work = wasm.createScope();
  try {
    const archive: Pointer<'Archive'> = wasm.createCrowdArchive(work, loaded !== undefined);
    if (loaded) arena.writeList(wasm.wordsOfCrowdArchive(archive), loaded);
    wasm.transferCrowdState(state.pointer, archive);
    return loaded ?? arena.copyList(wasm.wordsOfCrowdArchive(archive));
  } finally {
    wasm.disposeScope(work);
  }
}

export function saveCrowd(state: CrowdState<unknown>): Uint8Array {
  const { map, agents } = state;
  const rows = new Float64Array(NUMBERS_PER_AGENT * agents.length);
  state.followMap();
  agents.forEach((record, id) => {
    if (!record) return;
    const { radius, speed, acceleration, held } = record.settings;
    const at = state.read(id);
    const numbers = map.arena.doubles.subarray(at);
    const order = numbers[AgentField.IsDriven] ? HAS_VELOCITY : numbers[AgentField.HasGoal] ? HAS_GOAL : NO_ORDER;
    const position = numbers.subarray(AgentField.Position, AgentField.Position + 3);
    const goal = order === NO_ORDER ? [0, 0, 0, 0] : numbers.subarray(AgentField.Goal, AgentField.Within + 1);
    const row = [order, radius, speed, acceleration, Number(held), record.groundRadius, ...position, ...goal];
    rows.set(row, NUMBERS_PER_AGENT * id);
  });
  const header: Header = {
    map: { kind: map.kind, fingerprint: map.fingerprint() },
    ...state.settings,
    radii: [...state.grounds.byRadius.keys()],
    layout: STATE_LAYOUT,
  };
  return writeSavedObject('Crowd', header, [rows, transferState(state)]);
}

/** A free id gets an agent too, so that the later ids are right. */
function loadAgent(state: CrowdState<unknown>, row: Float64Array): void {
  const [order, radius, speed, acceleration, held, groundRadius, x, y, z, goalX, goalY, goalZ, within] = row;
  const { wasm, pointer } = state;
  checkSaved([FREE_ID, NO_ORDER, HAS_GOAL, HAS_VELOCITY].includes(order) && within >= 0);
  checkSaved(row.every((value) => Math.abs(value) <= MAX_COORDINATE));
  if (order === FREE_ID) {
    const [anyRadius] = state.grounds.byRadius.keys();
    state.add({ x, y, z }, { settings: DEFAULT_SETTINGS, groundRadius: anyRadius });
    return;
  }
  const options = { radius: radius || undefined, speed, acceleration: acceleration || undefined, held: held === 1 };
  checkSaved(state.grounds.byRadius.has(groundRadius));
  const id = state.add({ x, y, z }, { settings: readAgentOptions(options as object, DEFAULT_SETTINGS), groundRadius });
  if (order === HAS_GOAL) wasm.setAgentGoal(pointer, id, goalX, goalY, goalZ, within);
  if (order === HAS_VELOCITY) wasm.setAgentVelocity(pointer, id, goalX, goalY);
}

/** `create` checks the saved settings, and makes an empty crowd with them. */
export function loadCrowd<P>(
  map: CrowdMap<P>,
  bytes: Uint8Array | ArrayBuffer,
  create: (settings: CrowdSettings) => CrowdState<P>,
): CrowdState<P> {
  return openSavedObject('Crowd', bytes, (header: Header, arrays) => {
    if (header.map.kind !== map.kind || header.map.fingerprint !== map.fingerprint())
      throw badSave('hold a crowd on another map, or on this one before or after an edit');
    const state = create(header);
    const rows = new Float64Array(arrays[0]);
    const count = rows.length / NUMBERS_PER_AGENT;
    checkSaved(Number.isInteger(count) && count <= MAX_AGENTS && (!count || header.radii.length > 0));
    for (const radius of header.radii) state.grounds.get(radius === 0 ? 0 : checkQuantity('radius', radius));
    for (let id = 0; id < count; id++)
      loadAgent(state, rows.subarray(NUMBERS_PER_AGENT * id, NUMBERS_PER_AGENT * (id + 1)));
    for (let id = 0; id < count; id++) if (rows[NUMBERS_PER_AGENT * id] === FREE_ID) state.remove(id);
    if (header.layout === STATE_LAYOUT) transferState(state, new Uint32Array(arrays[1]));
    return state;
  });
}
