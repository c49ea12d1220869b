// The browsers in which the package is tested. Their drivers differ, but both have the methods that `serve` and the shared tests use.

import puppeteer from 'puppeteer-core';
import { findBrowser, launchChromium } from './chromium.js';

/** These turn off updates, telemetry and other background traffic. With no proxy and no DNS, no host can be reached by name. */
const QUIET = {
  'app.normandy.enabled': false,
  'app.update.auto': false,
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'browser.search.update': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
};

/** Starts the browser that FIREFOX names, or else the one on the PATH. */
function launchFirefox() {
  const executablePath = findBrowser('FIREFOX', ['firefox-esr', 'firefox']);
  // Puppeteer drives a stock Firefox over WebDriver BiDi. Playwright sends commands that the ESR release does not have.
  return puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox: QUIET });
}

export const BROWSERS = { Chromium: launchChromium, Firefox: launchFirefox };
