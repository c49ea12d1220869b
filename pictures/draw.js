// Draws the manual's pictures into docs/images/, from the output of the built library. Run it as `node pictures/draw.js`.
// Each export of the three modules is one picture, and its file is named after it.

import { writeFileSync } from 'node:fs';
import * as grids from './grids.js';
import * as meshes from './meshes.js';
import * as movement from './movement.js';

for (const [name, draw] of Object.entries({ ...grids, ...meshes, ...movement })) {
  const file = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  writeFileSync(new URL(`../docs/images/${file}.svg`, import.meta.url), draw());
}
