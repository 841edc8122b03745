import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import which from 'which';
import type { Backend } from '../core/settings';

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge', 'msedge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];

/** The Chrome, Chromium or Edge that FIGLENS_BROWSER names, or else one that is installed. */
export function findBrowser(): string | undefined {
  const { FIGLENS_BROWSER, PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': PROGRAMFILES_X86 } = process.env;
  if (FIGLENS_BROWSER) return which.sync(FIGLENS_BROWSER, { nothrow: true }) ?? FIGLENS_BROWSER;
  const windowsFolders = [PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA].flatMap((folder) => folder ?? []);
  return [
    ...COMMANDS.flatMap((command) => which.sync(command, { nothrow: true }) ?? []),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...windowsFolders.flatMap((folder) => WINDOWS_PROGRAMS.map((program) => join(folder, program))),
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}

const GPU_FLAGS: Record<Backend | 'auto', string[]> = {
  // Headless Chromium leaves the GPU alone unless asked, and on Linux keeps WebGPU behind a flag.
  auto: ['--enable-gpu', '--enable-unsafe-webgpu'],
  webgpu: ['--enable-gpu', '--enable-unsafe-webgpu'],
  webgl: ['--enable-unsafe-swiftshader'],
  wasm: ['--disable-gpu'],
};

export async function launchBrowser(backend: Backend | 'auto' = 'auto'): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new Error('Found no Chrome, Chromium or Edge. Install one, or give its path in FIGLENS_BROWSER.');
  }
  if (!existsSync(executablePath)) throw new Error(`FIGLENS_BROWSER names ${executablePath}, which does not exist.`);
  return chromium.launch({ executablePath, args: ['--disable-quic', ...GPU_FLAGS[backend]] });
}
