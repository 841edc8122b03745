import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { BatchPage } from '../../src/cli/batch-page.ts';
import { launchBrowser } from '../../src/cli/browser.ts';
import { findBrowser } from '../../src/cli/find-browser.ts';
import { serve } from '../../src/cli/serve.ts';
import { FIGLENS, folderWith } from './harness.ts';

const REQUEST = { settings: { skip: ['text', 'panels', 'classes'], reader: 'auto' }, formats: ['json'] };

/** Analyses the example, while the first `crashes` pages crash as they hand over its record. */
async function analyseThrough(crashes: number) {
  const [site, browser] = await Promise.all([serve('dist/app', 0), launchBrowser('wasm')]);
  onTestFinished(() => browser.close().then(site.close));
  const batch = new BatchPage(browser, `${site.url}batch.html?backend=wasm`);
  const chunks = [];
  await batch.analyse(resolve('public/example.pdf'), REQUEST, async (_, content) => {
    if (crashes-- > 0) {
      const page = (await browser.pages()).at(-1);
      const unanswered = page.evaluate(() => new Promise(() => {}));
      page.goto('chrome://kill').catch(() => {});
      await unanswered;
    }
    for await (const chunk of content) chunks.push(chunk);
  });
  return JSON.parse(Buffer.concat(chunks).toString());
}

it('analyses a file again on a new page when the first crashes', async () => {
  expect((await analyseThrough(1)).figures).toHaveLength(3);
});

it('names the crash when the second page crashes too', async () => {
  await expect(analyseThrough(2)).rejects.toThrow('The browser crashed on this file');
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
