import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { lockedPdf } from '../fixtures/locked-pdf.ts';
import { onWhite, patches } from '../fixtures/pictures.ts';
import { analyse, figlens, folderWith, readRecord } from './harness.ts';

const QUICK = ['--skip', 'text,panels,classes'];
const paper = readFileSync('public/example.pdf');
const picture = await patches().png().toBuffer();
const filesIn = (folder: string) =>
  (readdirSync(folder, { recursive: true }) as string[]).filter((name) => statSync(join(folder, name)).isFile()).sort();
const half = (bytes: Buffer) => bytes.subarray(0, bytes.length / 2);

function claimingToBeHuge(png: Buffer) {
  const huge = Buffer.from(png);
  for (const offset of [16, 20]) huge.writeUInt32BE(60_000, offset);
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
  return huge;
}

describe('bad input', async () => {
  const bad = [
    ['empty.pdf', '', /empty/],
    ['cut off.pdf', half(paper), /damaged or cut/],
    ['sign-in.pdf', '<!DOCTYPE html><html><body>Please sign in</body></html>', /web page/],
    ['manuscript.pdf', zipSync({ 'word/document.xml': new Uint8Array(9) }), /Word/],
    ['notes.pdf', 'Some notes', /neither a PDF nor/],
    ['cut off.png', half(picture), /cut off/],
    ['cut off.jpg', (await (await onWhite()).resize(900).jpeg().toBuffer()).subarray(0, 3000), /cut off/],
    ['cut off.tif', half(await patches().tiff({ compression: 'none' }).toBuffer()), /cut off/],
    ['garbled.tif', (await patches().tiff({ compression: 'lzw' }).toBuffer()).fill(255, 20, 60), /damaged/],
    ['endless tag.tif', Buffer.from('49492a00080000000100000105000000000f0000000000000000', 'hex'), /damaged/],
    ['endless pages.tif', Buffer.from('49492a0008000000000008000000', 'hex'), /damaged/],
    ['locked.pdf', await lockedPdf('secret'), /locked.*--password/],
    ['huge.png', claimingToBeHuge(picture), /60000 × 60000 pixels.*limit/],
  ] as const;
  let run: Awaited<ReturnType<typeof analyse>>;
  beforeAll(async () => {
    run = await analyse({ ...Object.fromEntries(bad), 'good.png': picture, 'readme.txt': 'x' }, ...QUICK);
  });

  it.each(bad)('names %s and the cause', (name, _, cause) => {
    expect(run.output.split(`${name}: failed.`)[1]?.split('\n')[0], run.output).toMatch(cause);
  });

  it('carries on with the other files, writes nothing for the bad ones, and exits non-zero', () => {
    expect(filesIn(run.out)).toEqual(['good.png.json']);
    expect(run.output).not.toContain('readme.txt');
    expect(run.status).toBe(1);
  });
});

it('opens a locked PDF with its password, and does not store it', async () => {
  const { records } = await analyse({ 'locked.pdf': await lockedPdf('secret') }, ...QUICK, '--password', 'secret');
  expect(records['locked.pdf'].source.pageCount).toBe(1);
  expect(JSON.stringify(records)).not.toContain('secret');
});

it('keeps sub-folders, and tells apart files of the same name', async () => {
  const folder = folderWith({ 'one/a.png': picture, 'one/deep/b.png': picture, 'two/a.png': picture });
  symlinkSync(folder + '/one', join(folder, 'one/deep/loop'));
  const out = folderWith();
  const run = await figlens('analyse', `${folder}/one`, `${folder}/two`, `${folder}/gone.pdf`, '--out', out, ...QUICK);
  expect(filesIn(out)).toEqual(['one/a.png.json', 'one/deep/b.png.json', 'two/a.png.json']);
  expect(run.output).toContain('gone.pdf: failed. There is no such file.');
});

it.runIf(process.platform === 'linux')('passes over no file in silence, whatever its name or link', async () => {
  const [folder, out] = [folderWith(), folderWith()];
  writeFileSync(Buffer.concat([Buffer.from(folder), Buffer.from('/caf\xe9.png', 'latin1')]), picture);
  symlinkSync(join(folder, 'nowhere'), join(folder, 'broken.pdf'));
  const run = await figlens('analyse', folder, '--out', out, ...QUICK);
  expect(readRecord(join(out, 'café.png.json')).source.name).toBe('café.png');
  expect(run).toMatchObject({ status: 1, output: expect.stringContaining('broken.pdf: failed. It is a broken link') });
  execFileSync('rm', ['-r', folder]);
  mkdirSync(folder);
});

it('gives every file of a batch its result, also past the point where the page is replaced', async () => {
  const names = Array.from({ length: 140 }, (_, i) => `${i}.png`);
  const { records, status } = await analyse(Object.fromEntries(names.map((name) => [name, picture])), ...QUICK);
  expect(status).toBe(0);
  expect(Object.values(records).map(({ source }) => source.name)).toEqual(names);
});

it('resumes a batch, and renews every result of a file that has changed', async () => {
  const { folder, out, status } = await analyse({ 'a.png': picture, 'b.png': picture }, ...QUICK, '--format', 'csv');
  expect(status).toBe(0);
  const written = (name) => statSync(join(out, name)).mtimeMs;
  const before = { a: written('a.png.json'), bCsv: written('b.png.csv') };
  writeFileSync(join(folder, 'b.png'), await patches().resize(48).png().toBuffer());

  const again = await figlens('analyse', folder, '--out', out, ...QUICK);
  expect(again.output).toContain('a.png: up to date');
  expect(written('a.png.json')).toBe(before.a);
  expect(readRecord(join(out, 'b.png.json')).figures[0].box).toEqual([0, 0, 48, 32]);
  expect(written('b.png.csv')).toBeGreaterThan(before.bCsv);

  await figlens('analyse', folder, '--out', out, '--skip', 'text,panels');
  expect(readRecord(join(out, 'a.png.json')).figures[0].panels[0].modality).not.toBeNull();
});

it.each([
  [['--skip', 'txt'], /Choose from layout, .*text, .*panels, classes/],
  [['--backend', 'cuda'], /auto, webgpu, webgl, wasm/],
  [['--out', 'package.json/results'], /Nothing can be written to package.json/],
  [['--root', 'test'], /not inside the --root folder/],
])('refuses %j before doing anything', async (flags, message) => {
  const out = join(folderWith(), 'out');
  const run = await figlens('analyse', 'public/example.pdf', '--out', out, ...flags);
  expect(run).toMatchObject({ status: 1, output: expect.stringMatching(message) });
  expect(existsSync(out)).toBe(false);
});
