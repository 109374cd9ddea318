/** The one browser of a test file. Each test takes a context of its own in it. */
import type { Browser } from 'playwright-core';

const disabledFeatures = [
  // Chromium draws parts of each window as web pages, even when headless. They cost as much as loading the console.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'InitialWebUI',
  'WebUIReloadButton',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  // This list replaces Playwright's. These entries of it keep automation steady and the browser off the network.
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'DestroyProfileOnBrowserClose',
  'PaintHolding',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'AimEnabled',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  'Translate',
  'msForceBrowserSignIn',
];

let browser: Promise<Browser> | undefined;

export function sharedBrowser(executablePath: string | undefined) {
  return (browser ??= import('playwright-core').then(({ chromium }) =>
    chromium.launch({ executablePath, args: [`--disable-features=${disabledFeatures.join(',')}`] }),
  ));
}

export async function closeBrowser() {
  const closing = browser;
  browser = undefined;
  await (await closing)?.close();
}
