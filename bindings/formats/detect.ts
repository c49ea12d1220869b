// Tells the formats apart by what their files hold.

import { isDimacs } from './dimacs.js';
import { hasEdgeHeader } from './edge-list.js';
import { isPng } from './png-mask.js';
import { isMesh } from './read-mesh.js';
import { type FileData, readText } from './text.js';

/** `'grid'`, `'mesh'`, `'graph'`, `'tiled'` or `'ldtk'`. Each is read by the function of its name. */
export type Format = 'grid' | 'mesh' | 'graph' | 'tiled' | 'ldtk';

/** How many characters are searched for a header. */
const HEAD = 65_536;

export function formatOfText(text: string): Format {
  if (/^\s*<(\?xml|!--|!DOCTYPE|(map|tileset|template)[\s>])/i.test(text)) return 'tiled';
  if (/^\s*\{\s*"/.test(text)) return /"(layerInstances|jsonVersion)"\s*:/.test(text) ? 'ldtk' : 'tiled';
  const top = text.slice(0, HEAD).split('\n');
  if (isMesh(top)) return 'mesh';
  return isDimacs(top) || hasEdgeHeader(top) ? 'graph' : 'grid';
}

/** Which reader a file is for. `'grid'` stands for all that is no other kind of map, such as scenarios, or a list of edges with no header. */
export function detectFormat(data: FileData): Format {
  return isPng(data) ? 'grid' : formatOfText(readText(data));
}
