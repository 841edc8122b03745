/** Installs a browser for the tests when the machine has none. */
import { spawnSync } from 'node:child_process';
import { findBrowser } from '../src/api/node/find-browser.ts';

const INSTALLERS = [
  ...(process.getuid?.() === 0 ? ['apt-get update && apt-get install -y --no-install-recommends chromium'] : []),
  ...(process.platform === 'linux' ? ['sudo -n apt-get update && sudo -n apt-get install -y chromium'] : []),
  'npx playwright-core install chromium',
];

for (const command of INSTALLERS) {
  if (findBrowser()) break;
  console.log(`Found no Chrome, Chromium or Edge. Trying: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}
