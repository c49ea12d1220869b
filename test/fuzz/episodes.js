import { fuzzCrowdSaves, fuzzCrowds } from './crowds.js';
import { fuzzFiles } from './files.js';
import { fuzzGameRules, fuzzSavedGames } from './game-rules.js';
import { fuzzHistories } from './histories.js';
import { fuzzLevelFiles } from './level-files.js';
import { fuzzLevels } from './levels.js';
import { fuzzMeshLinks } from './mesh-links.js';
import { fuzzMeshes, fuzzMeshHistories } from './meshes.js';
import { fuzzPlanners } from './planners.js';
import { fuzzReadyMadeMeshes } from './ready-made-meshes.js';
import { fuzzSaves } from './saves.js';
import { fuzzLevelSaves, fuzzSoups } from './soups.js';
import { fuzzSpecialCells } from './special-cells.js';

/** Each takes a seed, and throws at a fault. One that is asynchronous rejects. */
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
  crowds: fuzzCrowds,
  crowdSaves: fuzzCrowdSaves,
};
