import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, extname, relative, sep } from 'node:path';
import { invalid, WayfastError } from '../errors.js';
import type { Command } from './command.js';
import { readBytes } from './files.js';
import { openMap } from './maps.js';
import { readWallsFlag } from './tiled-maps.js';

const DEFAULT_PORT = 4173;
const LOOPBACK = '127.0.0.1';
const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.ico': 'image/x-icon',
  '.txt': 'text/plain',
};

/** The files of the pages, by their URL paths. Nothing else is ever served. */
function pageFiles(map: string | undefined, walls: string | undefined): Map<string, Uint8Array | string> {
  const folder = new URL('../../playground/', import.meta.url);
  const names = readdirSync(folder).filter((name) => extname(name) in TYPES);
  const files = map === undefined ? [] : openMap(map, walls ? { walls } : {}).files;
  const given = files.map((file) => ({
    name: relative(dirname(map ?? '.'), file).replaceAll(sep, '/'),
    base64: Buffer.from(readBytes(file)).toString('base64'),
  }));
  return new Map<string, Uint8Array | string>([
    ...names.map((name) => [`/${name}`, readFileSync(new URL(name, folder))] as const),
    // A browser asks for an icon when it shows a game's source, and would log an error if there were none.
    ['/favicon.ico', ''],
    ['/given.js', `Object.assign(self, ${JSON.stringify({ givenFiles: given, givenWalls: readWallsFlag(walls) })});\n`],
  ]);
}

export const playCommand: Command = {
  name: 'play',
  usage: '[MAP] [--walls NAME,NAME] [--port N]',
  summary: `Serves the playground to this machine, and prints its address. The port is ${DEFAULT_PORT} if that is free; 0 picks any.`,
  operands: [0, 1],
  flags: { port: { type: 'string' }, walls: { type: 'string', multiple: true } },
  run({ operands: [map], flags: { port, walls } }) {
    if (port !== undefined && (!/^\d+$/.test(port) || Number(port) > 65_535))
      throw invalid('--port', 'a whole number from 0 to 65535', port);
    const files = pageFiles(map, walls);
    const server = createServer(({ url = '/', method, headers }, response) => {
      const path = url.split('?')[0].replace(/^\/$/, '/index.html');
      // Guards against DNS rebinding, by which another site could read the user's map.
      const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? '');
      const status = !isLocal ? 403 : method !== 'GET' && method !== 'HEAD' ? 405 : files.has(path) ? 200 : 404;
      const type = status === 200 ? TYPES[extname(path)] : 'text/plain';
      response.writeHead(status, {
        'Content-Type': `${type}; charset=utf-8`,
        'Cache-Control': 'no-store',
        'Cross-Origin-Resource-Policy': 'same-origin',
      });
      response.end(status === 200 ? files.get(path) : `${status}\n`);
    });
    return new Promise((resolve, reject) => {
      server.on('listening', () => {
        console.log(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
        console.error('Open that address in a browser. Ctrl+C stops the playground.');
        resolve(0);
      });
      server.on('error', ({ code, message }: NodeJS.ErrnoException) => {
        if (code === 'EADDRINUSE' && port === undefined) server.listen(0, LOOPBACK);
        else
          reject(
            new WayfastError(
              'INVALID_ARGUMENT',
              `Cannot serve on port ${port ?? DEFAULT_PORT}: ${code === 'EADDRINUSE' ? 'it is in use' : message}`,
            ),
          );
      });
      server.listen(Number(port ?? DEFAULT_PORT), LOOPBACK);
    });
  },
};
