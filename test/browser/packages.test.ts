import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { beforeAll, expect, it } from 'vitest';
import { ARTICLE, tarGz, zip } from '../fixtures/jats.ts';
import { difference, onWhite } from '../fixtures/pictures.ts';
import { analyse, figlens, folderWith } from './harness.ts';

const picture = await onWhite();
const PACKAGE = {
  'article.nxml': ARTICLE,
  'fig1.png': await picture.clone().png().toBuffer(),
  'fig1.gif': await picture.clone().resize(12).gif().toBuffer(),
  'fig2.tif': await picture.clone().rotate(90).tiff({ compression: 'lzw' }).toBuffer(),
};
const under = (folder: string) =>
  Object.fromEntries(Object.entries(PACKAGE).map(([name, file]) => [folder + name, file]));
const whole = await tarGz(under('PMC1/'));
const FILES = {
  ...under('folder/'),
  'package.zip': await zip({ ...PACKAGE, '__MACOSX/._article.nxml': ARTICLE }),
  'PMC1.tar.gz': whole,
  'outward.tar.gz': await tarGz(under('../')),
  'cut off.tar.gz': whole.subarray(0, whole.length / 2),
  'two.zip': await zip({ ...under('a/'), ...under('b/') }),
  'loose.png': PACKAGE['fig1.png'],
};
const ARTICLES = ['folder/article.nxml', 'package.zip', 'PMC1.tar.gz', 'outward.tar.gz'];

const scratch = folderWith();
const [csv, dataset] = [join(scratch, 'all.csv'), join(scratch, 'set')];
const FLAGS = ['--skip', 'text,panels,classes', '--csv', csv, '--dataset', dataset];
let run: Awaited<ReturnType<typeof analyse>>;
beforeAll(async () => void (run = await analyse(FILES, ...FLAGS)));

const datasetRows = () =>
  readFileSync(join(dataset, 'metadata.jsonl'), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

it('makes one document of each article', () => {
  expect(Object.keys(run.records), run.output).toEqual([...ARTICLES, 'loose.png']);
  expect(run.output).toMatch(/cut off.tar.gz: failed. The archive is damaged or cut off/);
  expect(run.output).toMatch(/two.zip: failed. The archive holds 2 articles/);
});

it.each(ARTICLES)('takes the words of %s from its XML, and names the picture that is missing', (name) => {
  const sentence = 'Growth slowed (Figs 1b–d and 2a).';
  expect(run.records[name]).toMatchObject({
    source: { doi: '10.5555/made.up.1', title: 'Ca²⁺ in E. coli', licence: 'CC BY-NC 4.0' },
    tables: [{ number: '1', source: 'xml', rows: expect.arrayContaining([['WT', '4.1', '10⁻³']]) }],
    figures: [
      {
        ...{ number: '1', page: 1, box: [0, 0, 96, 64] },
        caption: { label: 'Figure 1.', text: 'Growth. Of 10⁶ cells in 10 µM.' },
        mentions: [{ page: null, text: sentence, panels: ['b', 'c', 'd'] }],
      },
      {
        number: '2',
        page: 2,
        box: [0, 0, 64, 96],
        mentions: [{ text: sentence, panels: ['a'] }, { text: 'See the blot.' }],
      },
    ],
    problems: [
      { message: expect.stringMatching(/^Figure 3: .*fig3.* missing/), orphan: { caption: { text: 'Lost.' } } },
    ],
  });
});

it('writes one CSV and one data set for the batch', async () => {
  const { data } = Papa.parse(readFileSync(csv, 'utf8'), { header: true, skipEmptyLines: true });
  expect(data).toHaveLength(2 * ARTICLES.length + 1);
  expect(data.find((row) => row.result === 'package.zip').picture).toMatch(/^package\/panels\/fig-1/);
  const rows = datasetRows();
  expect(rows).toHaveLength(data.length);
  expect(await difference(readFileSync(join(dataset, rows[0].file_name)), PACKAGE['fig1.png'])).toBe(0);
});

it('filters the data set afresh without analysing again, and removes only its own files', async () => {
  writeFileSync(join(dataset, 'notes.txt'), 'mine');
  const inputs = ['folder/article.nxml', 'loose.png'].map((name) => join(run.folder, name));
  const again = (...flags: string[]) =>
    figlens('analyse', ...inputs, '--root', run.folder, '--out', run.out, ...FLAGS, ...flags);
  expect((await again('--classes', 'GGEL')).output).toMatch(/2 already up to date.*holds 0 panels/s);
  expect(readdirSync(dataset).sort()).toEqual(['.figlens-dataset', 'metadata.jsonl', 'notes.txt']);
  await again('--licences', 'CC BY-NC,CC0');
  expect(datasetRows().map(({ document }) => document)).toEqual(['article.nxml', 'article.nxml']);
  expect((await again('--dataset', run.folder)).output).toMatch(/is not empty/);
  expect(existsSync(join(run.folder, 'metadata.jsonl'))).toBe(false);
});
