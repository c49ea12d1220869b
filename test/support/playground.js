// Drives the playground as a visitor would.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { ROOT } from './script.js';

/** Starts `wayfast play`, and gives its address. */
export async function startPlayground(words = [], command = join(ROOT, 'dist/esm/cli/main.js')) {
  const child = spawn(process.execPath, [command, 'play', ...words, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [line] = await once(child.stdout, 'data');
  return { address: String(line).trim(), stop: () => child.kill() };
}

/** The code that one of the playground's deflated scripts would run. Any other script is returned as it is. */
export function unpacked(script) {
  if (!/"[(-~]{100000}/.test(script) || !script.includes('document.head.appendChild')) return script;
  const element = { remove() {} };
  runInNewContext(script, {
    TextDecoder,
    document: { createElement: () => element, head: { appendChild: () => element } },
  });
  return element.text;
}

export async function visit(browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, ...options });
  const errors = [];
  page.on('console', (message) => {
    // Without a GPU, Chromium warns about its own way of showing a WebGL canvas.
    if (['error', 'warning'].includes(message.type()) && !message.text().includes('GPU stall due to ReadPixels'))
      errors.push(message.text());
  });
  page.on('pageerror', (error) => errors.push(error.stack));
  await page.goto(address);
  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await frames();
  const view = () => frames().then(async () => (await page.getAttribute('canvas', 'data-view')).split(',').map(Number));
  const onScreen = async ([x, y]) => {
    const [[left, top, scale], box] = [await view(), await page.locator('canvas').boundingBox()];
    return { x: box.x + (x - left) * scale, y: box.y + (y - top) * scale };
  };
  return {
    page,
    errors,
    view,
    onScreen,
    /** That of each pane, as a number where it is one. */
    figures: async (name) =>
      (await page.locator(`dd[title="${name}"]`).allTextContents()).map((text) =>
        /^[\d,.]+$/.test(text) ? Number(text.replaceAll(',', '')) : text,
      ),
    notice: () => page.textContent('#notice p'),
    click: (name) => page.getByRole('button', { name, exact: true }).click(),
    choose: (name, value) => page.selectOption(`select[name="${name}"]`, value),
    give: (files) =>
      page.setInputFiles(
        'input[type="file"]',
        Object.entries(files).map(([name, text]) => ({
          name,
          mimeType: 'application/octet-stream',
          buffer: Buffer.from(text),
        })),
      ),
    /** Through places of the world. */
    async drag(first, ...rest) {
      for (const place of [first, ...rest]) {
        const { x, y } = await onScreen(place);
        await page.mouse.move(x, y, { steps: place === first ? 1 : 4 });
        if (place === first) await page.mouse.down();
      }
      await page.mouse.up();
    },
  };
}
