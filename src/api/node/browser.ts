/** Starts the headless browser that Node drives. */
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch, type Browser } from 'puppeteer-core';
import type { Backend } from '../../stages/settings.ts';
import { findBrowser } from './find-browser.ts';
import { gpuFlags } from './gpu-flags.ts';

export interface BrowserOptions {
  /** False turns the browser's sandbox off, for containers in which it cannot start. As root it never can. */
  sandbox?: boolean;
}

/** These take a process each, and the address bar's pop-ups a second of work, even without a window. */
export const WITHOUT_EXTRAS =
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess';

const V8_FLAGS = [
  // Each worker would hold up to 100 MB of short-lived objects.
  '--max-semi-space-size=4',
  // The optimising compilers count on idle cores. Here there are none, so they wait for code that is really hot.
  '--invocation-count-for-maglev=4000',
  '--invocation-count-for-maglev-osr=400',
  '--invocation-count-for-turbofan=40000',
  '--invocation-count-for-osr=4000',
  // Pairs the networks' vector instructions on x86. It stands last, since an older V8 stops at a flag that it lacks.
  '--wasm-revectorize',
];

export const FOR_BUSY_CORES = `--js-flags=${V8_FLAGS.join(' ')}`;

const FLAGS = [
  '--no-startup-window',
  // The browser has nothing to ask of its maker, and needs no name but the local server's.
  '--disable-component-update',
  '--disable-field-trial-config',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost',
  WITHOUT_EXTRAS,
  FOR_BUSY_CORES,
];

const SANDBOX_ADVICE =
  ' In a container, the cause is most often that its sandbox cannot start. If you trust the files, turn the sandbox off' +
  ' with --no-sandbox, or with `sandbox: false` in a program.';

/** The browser ends with this process at the latest, and its profile is removed then. */
export async function launchBrowser(
  backend: Backend | 'auto',
  { sandbox = true }: BrowserOptions = {},
): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new Error('Found no Chrome, Chromium or Edge. Install one, or give its path in FIGLENS_BROWSER.');
  }
  if (!existsSync(executablePath)) throw new Error(`FIGLENS_BROWSER names ${executablePath}, which does not exist.`);
  const isSandboxed = sandbox && process.getuid?.() !== 0;
  const userDataDir = mkdtempSync(join(tmpdir(), 'figlens-'));
  const removeProfile = (): void => {
    process.off('exit', removeProfile);
    rmSync(userDataDir, { recursive: true, force: true, maxRetries: 3 });
  };
  const browser = await launch({
    executablePath,
    userDataDir,
    args: [...FLAGS, ...(isSandboxed ? [] : ['--no-sandbox']), ...gpuFlags(backend)],
    // A port would let other users of the machine drive the browser. Closing the pipe also ends it.
    pipe: true,
    // Signals are the business of the program that uses Figlens.
    ...{ handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false },
    // Watching the network keeps a copy of every model in memory.
    networkEnabled: false,
    waitForInitialPage: false,
    protocolTimeout: 0,
  }).catch((cause: unknown) => {
    removeProfile();
    throw new Error(`${executablePath} did not start.${isSandboxed ? SANDBOX_ADVICE : ''}`, { cause });
  });
  // Added last, so that it runs after Puppeteer has ended the browser.
  process.once('exit', removeProfile);
  browser.process()?.once('close', removeProfile);
  return browser;
}
