/** Starts the headless browser of a batch. */
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch, type Browser } from 'puppeteer-core';
import type { Backend } from '../stages/settings.ts';
import { findBrowser } from './find-browser.ts';

export const GPU_FLAGS: Record<Backend | 'auto', string[]> = {
  // Headless Chromium leaves the GPU alone unless asked, and on Linux keeps WebGPU behind a flag.
  auto: ['--enable-gpu', '--enable-unsafe-webgpu'],
  webgpu: ['--enable-gpu', '--enable-unsafe-webgpu', '--enable-unsafe-swiftshader'],
  webgl: ['--enable-gpu', '--enable-unsafe-swiftshader'],
  wasm: ['--disable-gpu'],
};

const FLAGS = [
  // The sandbox cannot start in most containers, nor as root.
  '--no-sandbox',
  '--no-startup-window',
  // The browser has nothing to ask of its maker, and needs no name but the local server's.
  '--disable-component-update',
  '--disable-field-trial-config',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost',
  // These take a process each, and the address bar's pop-ups a second of work, even without a window.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess',
  // Each worker would hold up to 100 MB of short-lived objects.
  '--js-flags=--max-semi-space-size=4',
];

/** The browser ends with this process, and its profile is removed then. */
export async function launchBrowser(backend: Backend | 'auto'): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new Error('Found no Chrome, Chromium or Edge. Install one, or give its path in FIGLENS_BROWSER.');
  }
  if (!existsSync(executablePath)) throw new Error(`FIGLENS_BROWSER names ${executablePath}, which does not exist.`);
  const userDataDir = mkdtempSync(join(tmpdir(), 'figlens-'));
  try {
    return await launch({
      executablePath,
      userDataDir,
      args: [...FLAGS, ...GPU_FLAGS[backend]],
      // A port would let other users of the machine drive the browser.
      pipe: true,
      // Watching the network keeps a copy of every model in memory.
      networkEnabled: false,
      waitForInitialPage: false,
      protocolTimeout: 0,
    });
  } finally {
    // Added last, so that it runs after Puppeteer has ended the browser.
    process.once('exit', () => rmSync(userDataDir, { recursive: true, force: true, maxRetries: 3 }));
  }
}
