// The browser, the server and the sample files that the playground's test files share.

import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from './chromium.js';
import { tilesetXml, tmx } from './files.js';
import { startPlayground, visit } from './playground.js';

export const EMPTY = 'map=empty&size=24&moves=never&start=2_5&goal=12_5';
export const TILED = tmx({
  width: 3,
  height: 2,
  tilesets: [{ firstgid: 1, source: 'art/tiles.tsx' }],
  layers: [{ name: 'a', data: [1, 2, 1, 1, 1, 1] }],
});
export const TILES = tilesetXml({
  tiles: [
    { id: 0, properties: { cost: 3 } },
    { id: 1, properties: { solid: true } },
  ],
});
export const TRIP = 'version 1\n0 a 3 2 0 0 2 0 4';

export const soon = (read) => expect.poll(read, { timeout: 60_000 });
export const first = (user, name) => async () => (await user.figures(name))[0];

/** Returns a function that opens the playground at a fragment, or a page such as `rts.html`. A test fails if one of its pages has logged an error. */
export function usePlayground() {
  const visits = [];
  let browser;
  let server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(['--enable-unsafe-swiftshader']), startPlayground()]);
  });
  afterEach(async () => {
    const ended = visits.splice(0);
    for (const { page } of ended) await page.close();
    expect(ended.flatMap(({ errors }) => errors)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    server?.stop();
  });
  return async (hash, options, address = server.address) => {
    visits.push(await visit(browser, `${address}${hash.endsWith('.html') ? '' : '#'}${hash}`, options));
    return visits.at(-1);
  };
}

/** The settings in a page's address. */
export const settingsOf = async (user) =>
  Object.fromEntries(new URLSearchParams(await user.page.evaluate('location.hash.slice(1)')));

/** Opens the link that the page copies. */
export async function followLink(open, user) {
  await user.click('Copy link');
  return open(await user.page.evaluate('location.hash.slice(1)'));
}

/** The colour of the canvas at a place of the world, as #rrggbb. */
export async function colourAt(user, [x, y]) {
  const [left, top, scale] = await user.view();
  const bytes = await user.page.evaluate(
    ([across, down]) => {
      const copy = new OffscreenCanvas(1, 1).getContext('2d');
      copy.drawImage(document.querySelector('canvas'), -across, -down);
      return [...copy.getImageData(0, 0, 1, 1).data];
    },
    [Math.floor((x - left) * scale), Math.floor((y - top) * scale)],
  );
  return `#${Buffer.from(bytes.slice(0, 3)).toString('hex')}`;
}
