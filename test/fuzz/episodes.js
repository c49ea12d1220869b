import { fuzzChangingMaps } from './changing-maps.js';
import { fuzzCrowdSaves, fuzzCrowds } from './crowds.js';
import { fuzzFleetSaves, fuzzMapSaves, fuzzMeshSaves } from './damaged-saves.js';
import { fuzzFiles } from './files.js';
import { fuzzGameRules, fuzzSavedGames } from './game-rules.js';
import { fuzzHistories } from './histories.js';
import { fuzzInterleaved } from './interleaved.js';
import { fuzzLevelFiles } from './level-files.js';
import { fuzzLevels } from './levels.js';
import { fuzzLevelIndexes, fuzzMeshIndexes } from './mesh-indexes.js';
import { fuzzMeshLinks } from './mesh-links.js';
import { fuzzMeshes, fuzzMeshHistories } from './meshes.js';
import { fuzzPlanners } from './planners.js';
import { fuzzReadyMadeMeshes } from './ready-made-meshes.js';
import { fuzzRoundingNoise } from './rounding-noise.js';
import { fuzzSaves } from './saves.js';
import { fuzzLevelSaves, fuzzSoups } from './soups.js';
import { fuzzSpecialCells } from './special-cells.js';

/** Each takes a seed, and throws at a fault. One that is a generator yields wherever another episode may take a turn. */
export const EPISODES = {
  planners: fuzzPlanners,
  specialCells: fuzzSpecialCells,
  gameRules: fuzzGameRules,
  savedGames: fuzzSavedGames,
  meshes: fuzzMeshes,
  saves: fuzzSaves,
  files: fuzzFiles,
  levelFiles: fuzzLevelFiles,
  histories: fuzzHistories,
  meshHistories: fuzzMeshHistories,
  meshLinks: fuzzMeshLinks,
  levels: fuzzLevels,
  soups: fuzzSoups,
  levelSaves: fuzzLevelSaves,
  readyMadeMeshes: fuzzReadyMadeMeshes,
  roundingNoise: fuzzRoundingNoise,
  crowds: fuzzCrowds,
  crowdSaves: fuzzCrowdSaves,
  changingMaps: fuzzChangingMaps,
  meshIndexes: fuzzMeshIndexes,
  levelIndexes: fuzzLevelIndexes,
  mapSaves: fuzzMapSaves,
  meshSaves: fuzzMeshSaves,
  fleetSaves: fuzzFleetSaves,
  interleaved: fuzzInterleaved,
};

export async function playToEnd(name, seed) {
  const turns = await EPISODES[name](seed);
  if (turns) Array.from(turns);
}
