import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join, resolve } from 'node:path';
import { unzipSync } from 'fflate';
import { build } from 'vite';
import which from 'which';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { serve } from '../../src/api/node/serve.ts';
import { patches } from '../fixtures/pictures.ts';
import { folderWith, readRecord, useApp } from './harness.ts';

const app = useApp();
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

describe("the manual's example", () => {
  const [forNode, forPage] = readFileSync('docs/api.md', 'utf8').match(/(?<=```js\n)[^]*?(?=```)/g);
  const run = (name: string, code: string) => {
    writeFileSync(join(home, name), code);
    return execFileSync(process.execPath, [name], { cwd: home, encoding: 'utf8' });
  };
  beforeAll(() => cpSync('public/example.pdf', join(home, 'paper.pdf')));

  it('runs in Node, and its types hold', () => {
    expect(run('example.mts', forNode)).toMatch(/^fig-1 2 .+\nfig-2 2 .+\nfig-3 1 /);
    expect(Object.keys(unzipSync(readFileSync(join(home, 'paper.zip'))))).toContain('paper/panels/fig-1a.png');
    writeFileSync(
      join(home, 'example.mts'),
      `${forNode}// @ts-expect-error\nawait analyser.analyse('a', { skip: ['txt'] });`,
    );
    const flags = ['--noEmit', '--module', 'nodenext', '--target', 'esnext', '--types', 'node'];
    execFileSync(
      resolve('node_modules/.bin/tsc'),
      [...flags, '--typeRoots', resolve('node_modules/@types'), 'example.mts'],
      {
        cwd: home,
        stdio: 'inherit',
      },
    );
  });

  it('takes a File, reports progress, names faults, and outlives a cancelled call', () => {
    const program = `import { openAsBlob } from 'node:fs';
      import { createAnalyser } from 'figlens';
      const analyser = await createAnalyser({ backend: 'wasm' });
      const [stop, stages, skip] = [new AbortController(), new Set(), ['text', 'panels']];
      const outcomes = await Promise.allSettled([
        analyser.analyse('paper.pdf', { signal: stop.signal, onProgress: () => stop.abort() }),
        analyser.analyse('none.pdf'),
        analyser.analyse('paper.pdf', { reader: 'none' }),
        analyser.analyse(new File([await openAsBlob('paper.pdf')], 'mine.pdf'), { skip, onProgress: (it) => stages.add(it.running) }),
      ]);
      await analyser.close();
      const late = await analyser.analyse('paper.pdf').catch(({ message }) => message);
      console.log(JSON.stringify([outcomes.map((it) => it.reason?.name ?? it.value.source.name), [...stages], late]));`;
    expect(JSON.parse(run('calls.mjs', program))).toEqual([
      ['AbortError', 'InputError', 'TypeError', 'mine.pdf'],
      expect.arrayContaining(['layout', 'classes']),
      'The analyser is closed.',
    ]);
  });

  it("runs in another project's page", async () => {
    writeFileSync(join(home, 'main.js'), forPage);
    writeFileSync(join(home, 'index.html'), '<body><script type="module" src="main.js"></script>');
    cpSync(join(home, 'node_modules/figlens/dist/app'), join(home, 'public/figlens'), { recursive: true });
    cpSync(join(home, 'paper.pdf'), join(home, 'public/paper.pdf'));
    await build({ root: home, configFile: false, logLevel: 'error' });
    const site = await serve(join(home, 'dist'), 0);
    onTestFinished(site.close);
    const page = await app.newPage();
    await page.goto(site.url);
    await page.getByText('fig-1 fig-2 fig-3').waitFor();
    expect(await page.title()).toBe('3 of 3 figures');
  });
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
