import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { BatchPage } from '../../src/api/node/batch-page.ts';
import { launchBrowser } from '../../src/api/node/browser.ts';
import { findBrowser } from '../../src/api/node/find-browser.ts';
import { gpuFlags } from '../../src/api/node/gpu-flags.ts';
import { serve } from '../../src/api/node/serve.ts';
import { STAGE_NAMES } from '../../src/stages/list.ts';
import { FIGLENS, folderWith } from './harness.ts';

const REQUEST = { settings: { skip: STAGE_NAMES.filter((name) => name !== 'layout'), reader: 'auto' }, formats: [] };
const killPage = async (browser) =>
  (await browser.pages())
    .at(-1)
    .goto('chrome://kill')
    .catch(() => {});
const killBrowser = (browser) => browser.process().kill('SIGKILL');

/** Analyses the example, and has `kill` strike as each of the first `deaths` attempts starts. */
async function analyseThrough(deaths: number, kill) {
  const site = await serve('dist/app', 0);
  let browser;
  const batch = new BatchPage(async () => (browser = await launchBrowser('wasm')), `${site.url}batch.html`);
  onTestFinished(() => batch.close().then(site.close));
  const onProgress = ({ running, done }) => running === 'layout' && done === 1 && deaths-- > 0 && kill(browser);
  return (await batch.fulfil({ path: resolve('public/example.pdf'), name: 'a.pdf' }, REQUEST, { onProgress })).record;
}

it.each([
  ['page', killPage],
  ['browser', killBrowser],
])('analyses a file again when the %s dies', async (_, kill) => {
  expect((await analyseThrough(1, kill)).figures).toHaveLength(3);
});

it('names the crash when the second page crashes too', async () => {
  await expect(analyseThrough(2, killPage)).rejects.toThrow('The browser crashed on this file');
});

describe.runIf(process.platform !== 'win32')('the sandbox', () => {
  /** The flags that a browser which cannot start is given, and what the user is told. */
  async function launchAs(user: number, options = {}) {
    const folder = folderWith({ browser: '#!/bin/sh\necho "$@" > "$0.flags"\nexit 1\n' });
    chmodSync(join(folder, 'browser'), 0o755);
    vi.stubEnv('FIGLENS_BROWSER', join(folder, 'browser'));
    vi.spyOn(process, 'getuid').mockReturnValue(user);
    onTestFinished(() => void vi.restoreAllMocks().unstubAllEnvs());
    const { message } = await launchBrowser('wasm', options).catch((error) => error);
    return { isOff: readFileSync(join(folder, 'browser.flags'), 'utf8').includes('--no-sandbox'), message };
  }

  it('is on for a user, who is told how to turn it off if the browser does not start', async () => {
    expect(await launchAs(1000)).toEqual({ isOff: false, message: expect.stringMatching(/sandbox.*--no-sandbox/) });
  });

  it('is off for root, and when asked', async () => {
    expect([await launchAs(0), await launchAs(1000, { sandbox: false })]).toMatchObject([
      { isOff: true },
      { isOff: true },
    ]);
  });
});

it('passes an unsafe flag only for a GPU on Linux, or for a GPU backend that is asked for without one', () => {
  const isUnsafe = (backend, isLinux, hasGpu) => gpuFlags(backend, { isLinux, hasGpu }).join().includes('unsafe');
  expect([isUnsafe('auto', true, false), isUnsafe('auto', false, true), isUnsafe('wasm', true, true)]).not.toContain(
    true,
  );
  expect([isUnsafe('auto', true, true), isUnsafe('webgl', true, false)]).toEqual([true, true]);
});

it.each(['SIGINT', 'SIGTERM'])('stops at %s, reports no failure and leaves no profile behind', async (signal) => {
  const papers = Object.fromEntries([...'abcdefgh'].map((name) => [`${name}.pdf`, readFileSync('public/example.pdf')]));
  const [temporary, out] = [folderWith(), folderWith()];
  const child = spawn(process.execPath, [FIGLENS, 'analyse', folderWith(papers), '--out', out, '--skip', 'classes'], {
    env: { ...process.env, TMPDIR: temporary },
  });
  let output = String((await once(child.stderr, 'data'))[0]);
  child.stderr.on('data', (text) => (output += text));
  const profiles = () => readdirSync(temporary).filter((name) => name.startsWith('figlens-'));
  expect(profiles()).toHaveLength(1);
  child.kill(signal);
  expect((await once(child, 'close'))[0]).toBeGreaterThan(128);
  expect(output).not.toContain('failed');
  expect(profiles()).toEqual([]);
});

it.runIf(process.platform === 'linux')("falls back on the newest of Playwright's browsers", () => {
  const programs = ['chromium-1190/chrome-linux/chrome', 'chromium-1200/chrome-linux64/chrome'];
  const folder = folderWith(Object.fromEntries([...programs, 'ffmpeg-1/chrome'].map((path) => [path, ''])));
  onTestFinished(vi.unstubAllEnvs);
  vi.stubEnv('PATH', '').stubEnv('FIGLENS_BROWSER', '').stubEnv('PLAYWRIGHT_BROWSERS_PATH', folder);
  expect(findBrowser()).toBe(join(folder, programs[1]));
});
