// How smoothly the playground runs in Chromium, while a wall is being drawn or the RTS game is played.

import { launchChromium } from '../../test/support/chromium.js';
import { startPlayground, visit } from '../../test/support/playground.js';
import { figure, table } from '../report.ts';

const WATCH_MS = 4000;
const RTS_SECONDS = 15;

/** Records the time of each frame, and how long the page's own code takes in it. */
const RECORDER = `{
  const request = requestAnimationFrame;
  window.frameLog = [];
  window.requestAnimationFrame = (draw) => request((now) => {
    const began = performance.now();
    draw(now);
    frameLog.push([now, performance.now() - began]);
  });
}`;

type Page = Awaited<ReturnType<typeof visit>>['page'];

/** Watches the scene, and draws a wall in the second half of the time. */
async function drawWall(page: Page): Promise<void> {
  await page.waitForTimeout(WATCH_MS / 2);
  await page.mouse.move(200, 330);
  await page.mouse.down();
  for (let step = 0; step < 60; step++)
    await Promise.all([page.mouse.move(200 + 2 * step, 330 + step), page.waitForTimeout(WATCH_MS / 120)]);
  await page.mouse.up();
}

/** Watches the RTS game for long enough that its armies meet. Returns the fewest units that were seen moving. */
async function watchRts(page: Page): Promise<string> {
  let fewest = Infinity;
  for (let second = 0; second < RTS_SECONDS; second++) {
    await page.waitForTimeout(1000);
    fewest = Math.min(fewest, Number(/(\d+) moving/.exec(await page.textContent('output'))?.[1]));
  }
  return `, at least ${figure(fewest)} moving`;
}

/** Sends all units to the far side of the map, so that half of them go through the wall's gates. */
async function orderAll(page: Page): Promise<string> {
  await page.getByRole('button', { name: 'Select all' }).click();
  await page.locator('canvas').click({ position: { x: 850, y: 330 } });
  return watchRts(page);
}

interface Run {
  readonly name: string;
  readonly address: string;
  readonly file?: string;
  /** It may return words to add to the name. */
  play(page: Page): Promise<unknown>;
}

export async function reportPlayground(command: string, map: string | undefined): Promise<void> {
  const [browser, server] = await Promise.all([launchChromium(), startPlayground([], command)]);
  const rows = [['', 'frames a second', 'script ms: median', '99%', 'longest gap, ms']];
  const onMap: Run[] = [
    { name: 'Two searches on the map', address: '', file: map, play: drawWall },
    { name: '1,000 units on the map', address: '#scene=crowd', file: map, play: drawWall },
  ];
  const runs: Run[] = [
    { name: '1,000 units', address: '#scene=crowd', play: drawWall },
    ...(map ? onMap : []),
    { name: 'RTS: 2,000 units on patrol', address: 'rts.html', play: watchRts },
    { name: 'RTS: 2,000 units with one goal', address: 'rts.html', play: orderAll },
  ];
  try {
    for (const { name, address, file, play } of runs) {
      const { page, errors } = await visit(browser, `${server.address}${address}`);
      if (file) await page.setInputFiles('input[type="file"]', file);
      await page.waitForTimeout(1000);
      await page.evaluate(RECORDER);
      const remark = await play(page);
      const log: [number, number][] = await page.evaluate('frameLog');
      if (errors.length) throw new Error(errors[0]);
      const [script, gaps] = [log.map(([, ms]) => ms), log.slice(1).map(([now], at) => now - log[at][0])].map((all) =>
        all.sort((a, b) => a - b),
      );
      const rate = (1000 * gaps.length) / (log[gaps.length][0] - log[0][0]);
      const figures = [
        rate,
        script[script.length >> 1],
        script[Math.floor(0.99 * script.length)],
        gaps[gaps.length - 1],
      ];
      rows.push([`${name}${remark ?? ''}`, ...figures.map(figure)]);
      await page.close();
    }
  } finally {
    server.stop();
    await browser.close();
  }
  console.log(table(rows));
}
