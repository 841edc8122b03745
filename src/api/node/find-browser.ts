import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge', 'msedge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];
const PLAYWRIGHT_PROGRAM = /^chromium-\d+[\\/][^\\/]+[\\/](chrome|chrome\.exe|[^/]+\.app\/Contents\/MacOS\/[^/]+)$/;

/** The Chrome, Chromium or Edge that FIGLENS_BROWSER names, or else one that is installed. */
export function findBrowser(): string | undefined {
  const { FIGLENS_BROWSER, PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': PROGRAMFILES_X86 } = process.env;
  if (FIGLENS_BROWSER) return which.sync(FIGLENS_BROWSER, { nothrow: true }) ?? FIGLENS_BROWSER;
  const windowsFolders = [PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA].flatMap((folder) => folder ?? []);
  const installed = [
    ...COMMANDS.flatMap((command) => which.sync(command, { nothrow: true }) ?? []),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...windowsFolders.flatMap((folder) => WINDOWS_PROGRAMS.map((program) => join(folder, program))),
  ];
  return installed.find((path) => existsSync(path)) ?? playwrightsBrowser();
}

/** The newest that `playwright install chromium` has downloaded. */
function playwrightsBrowser(): string | undefined {
  const { PLAYWRIGHT_BROWSERS_PATH, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const caches = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  const folder = PLAYWRIGHT_BROWSERS_PATH ?? join(LOCALAPPDATA ?? XDG_CACHE_HOME ?? caches, 'ms-playwright');
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const programs = paths.filter((path) => PLAYWRIGHT_PROGRAM.test(path)).map((path) => join(folder, path));
  return programs.sort().at(-1);
}
