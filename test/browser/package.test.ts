import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join, resolve } from 'node:path';
import which from 'which';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { patches } from '../fixtures/pictures.ts';
import { folderWith, readRecord } from './harness.ts';

const home = folderWith({ 'package.json': '{}' });
const installed = join(home, 'node_modules/.bin/figlens');

beforeAll(() => {
  execFileSync('npm', ['pack', '--silent', '--pack-destination', home]);
  const [tarball] = readdirSync(home).filter((name) => name.endsWith('.tgz'));
  execFileSync('npm', ['install', '--prefer-offline', '--no-audit', '--silent', `./${tarball}`], { cwd: home });
});

it('analyses a paper when installed from its tarball', () => {
  execFileSync(installed, ['analyse', resolve('public/example.pdf'), '--out', 'results'], { cwd: home, stdio: 'pipe' });
  expect(readRecord(join(home, 'results/example.pdf.json')).figures).toHaveLength(3);
});

it('serves the build, its licences and nothing else, on loopback', async () => {
  const server = spawn(installed, ['--port', '0'], { cwd: home });
  onTestFinished(() => void server.kill());
  const [announcement] = await once(server.stdout, 'data');
  const port = /http:\/\/localhost:(\d+)/.exec(String(announcement))[1];
  const statusOf = async (path) =>
    (await once(get({ host: '127.0.0.1', port, path, agent: false }), 'response'))[0].statusCode;

  const page = await fetch(`http://127.0.0.1:${port}/`);
  expect(await page.text()).toContain('Figlens');
  expect(page.headers.get('content-security-policy')).toContain("default-src 'self'");
  const licences = await (await fetch(`http://127.0.0.1:${port}/licences.txt`)).text();
  for (const name of ['react ', 'pdfjs-dist', '@tensorflow/tfjs-core', 'tesseract.js-core'])
    expect(licences).toContain(name);
  for (const path of ['/missing.wasm', '/package.json', '/../cli/figlens.js'])
    expect(await statusOf(path), path).toBe(404);
  await expect(fetch(`http://127.0.0.2:${port}/`)).rejects.toThrow();
});

it.skipIf(!which.sync('parallel', { nothrow: true }))(
  'spreads a corpus with GNU parallel, as the manual says',
  async () => {
    const names = ['a/1.pdf', 'a/2.pdf', 'b/1.pdf', 'b/2.pdf'];
    const picture = await patches().png().toBuffer();
    const folder = folderWith(Object.fromEntries(names.map((name) => [`corpus/${name}`, picture])));
    const command = /^find corpus.*$/m.exec(readFileSync('docs/command-line.md', 'utf8'))[0];
    const env = { ...process.env, PATH: `${join(home, 'node_modules/.bin')}:${process.env.PATH}` };
    execFileSync('sh', ['-c', command], { cwd: folder, env, stdio: 'pipe' });
    for (const name of names) expect(readRecord(join(folder, 'results', `${name}.json`)).figures).toHaveLength(1);
  },
);
