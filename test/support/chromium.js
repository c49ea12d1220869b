import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The executable that an environment variable names, or else the first of `names` on the PATH. */
export function findBrowser(variable, names) {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executable = process.env[variable] ?? candidates.find((file) => existsSync(file));
  if (!executable) throw new Error(`No ${names[0]} on the PATH: install it, or set ${variable} to its executable`);
  return executable;
}

/** Starts the browser that CHROMIUM names, or else the one on the PATH. */
export function launchChromium(args = []) {
  const executablePath = findBrowser('CHROMIUM', NAMES);
  return chromium.launch({ executablePath, args: [...QUIET, ...args] });
}

/** Serves scripts by their paths, and a page that loads one, under a Content-Security-Policy if asked. */
export async function serve(scripts) {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    if (searchParams.has('policy')) response.setHeader('Content-Security-Policy', searchParams.get('policy'));
    response.setHeader('Content-Type', `text/${pathname in scripts ? 'javascript' : 'html'}; charset=utf-8`);
    response.end(
      scripts[pathname] ??
        `<script type="${searchParams.get('type') ?? ''}" src="${searchParams.get('script')}"></script>`,
    );
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    close: () => server.close(),
    async open(browser, query) {
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${server.address().port}/?${new URLSearchParams(query)}`);
      return page;
    },
  };
}
