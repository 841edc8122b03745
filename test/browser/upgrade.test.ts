/** What commit 118ad6e stored. Never make these fixtures afresh: every later release must open these very files. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { rounded } from '../../src/record/coordinates.ts';
import { figlens, folderWith, readRecord, useApp } from './harness.ts';
import { button, choose, entries, exportJson, link, renewed, stall } from './workbench.ts';

const app = useApp();
/** The example paper with every kind of correction, and a lesson; and the record that it exported. */
const LIBRARY = 'test/fixtures/library-v1-corrected.figlens';
const LESSON = 'test/fixtures/lesson-v1.figlens-taught';
const OLD = JSON.parse(readFileSync('test/fixtures/library-v1-corrected.json', 'utf8'));

/** The path of a picture follows from its id. */
const withoutIds = (value) =>
  JSON.parse(JSON.stringify(value, (key, it) => (['id', 'picture'].includes(key) ? undefined : it)));
const usersOwn = (parts) =>
  parts.flatMap((part) => (part.edited ? [Object.fromEntries(part.edited.map((name) => [name, part[name]]))] : []));
const correctionsIn = ({ figures }) =>
  figures.map(({ panels, text, ...figure }) => ({
    figure: usersOwn([{ ...figure, caption: figure.caption?.text }]),
    panels: usersOwn(panels),
    text: usersOwn(text),
  }));

/** Writes the file's rows to IndexedDB as that release did. */
async function storeAsBefore(page) {
  const members = unzipSync(readFileSync(LIBRARY));
  const [id] = JSON.parse(strFromU8(members['library.json'])).documents;
  await page.goto(app.url('offline.json'));
  await page.evaluate(
    async ({ members, id }) => {
      const json = (path) => JSON.parse(new TextDecoder().decode(members[path]));
      const blob = (path, type) => new Blob([members[`${id}/${path}`]], { type });
      const opening = indexedDB.open('figlens', 20);
      opening.onupgradeneeded = () => {
        const table = (name, keyPath = 'id') => opening.result.createObjectStore(name, { keyPath });
        const { document, figures } = json(`${id}/document.json`);
        const { classifier, model, examples } = json('taught.json');
        table('documents').put(document);
        table('files').put({ id, content: blob('source') });
        table('models').put({ id: 'lesson', classifier, model, labels: examples.map(({ label }) => label) });
        table('examples').put({ id: 'lesson', examples });
        const [rows, pictures] = ['figures', 'assets'].map((name) => table(name, ['documentId', 'id']));
        for (const { assets, features: count, ...row } of figures) {
          const numbers = new Float32Array(members[`${id}/${row.id}/features`].slice().buffer);
          const size = numbers.length / count;
          rows.put({
            ...row,
            features: Array.from({ length: count }, (_, i) => numbers.slice(i * size, (i + 1) * size)),
          });
          if (!assets) continue;
          const [crop, heatmap] = ['crop.png', 'heatmap.png'].map((name) => blob(`${row.id}/${name}`, 'image/png'));
          const thumbnail = blob(`${row.id}/thumbnail`, assets.thumbnailType);
          pictures.put({ ...assets, documentId: id, id: row.assetsId, crop, heatmap, thumbnail });
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    { members, id },
  );
  await page.goto(app.url());
}

async function restoreFile(page) {
  await page.goto(app.url());
  await choose(page, LIBRARY);
  await button(page, 'Dismiss').click();
}

it.each([
  ['in the browser', storeAsBefore],
  ['in a file', restoreFile],
])('a library %s opens whole at once, and is renewed with every correction kept', async (_, open) => {
  const page = await app.newPage();
  // Without its document stages, renewal cannot begin.
  const release = await stall(page, '**/assets/page-*.js');
  await open(page);
  await entries(page).getByRole('link').click();
  await page.getByRole('progressbar', { name: 'Renewal' }).waitFor();
  const opened = await exportJson(page);
  expect(withoutIds(opened.figures)).toEqual(rounded(OLD.figures));
  expect(opened.generator.build).toBe(OLD.generator.build);

  release();
  await renewed(page);
  const record = await exportJson(page);
  expect(record).toMatchObject({ generator: { backend: 'wasm', settings: { reader: 'auto' } }, problems: [] });
  expect(record.generator.build).toBe(readFileSync('dist/build.txt', 'utf8'));
  expect(record.figures.map(({ id }) => id)).toEqual(opened.figures.map(({ id }) => id));
  expect(withoutIds(correctionsIn(record))).toEqual(correctionsIn(OLD));
  const [first, second] = ['1', 'S7'].map((number) => record.figures.find((figure) => figure.number === number));
  expect(first.text.map(({ text }) => text)).not.toContain('p-ERK');
  expect(second.panels).toHaveLength(1);
  await link(page, 'Teach').click();
  await button(page, 'Export the lesson').waitFor();
});

it('a lesson file is taken, and its classes are known', async () => {
  const page = await app.newPage();
  await page.goto(app.url());
  await choose(page, LESSON);
  await button(page, 'Keep the lesson').click();
  for (const name of ['Western', 'Dose chart']) await link(page, name).waitFor();
});

it('the command takes that lesson file too, whichever classifier it was fitted to', async () => {
  const [{ picture }] = JSON.parse(readFileSync(LESSON, 'utf8')).examples;
  const folder = folderWith({ 'blot.jpg': Buffer.from(picture, 'base64') });
  const blot = join(folder, 'blot.jpg');
  expect((await figlens('analyse', blot, '--out', folder, '--skip', 'text', '--taught', LESSON)).status).toBe(0);
  expect(readRecord(`${blot}.json`)).toMatchObject({
    generator: { models: { taught: expect.any(String) } },
    figures: [{ panels: [{ modality: { code: 'GGEL' } }] }],
  });
});
