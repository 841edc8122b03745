import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/core/limits.ts';
import { analyseOn, tamper } from './batch-page.ts';
import { useApp } from './harness.ts';

const app = useApp();
const paper = readFileSync('public/example.pdf');
const analyse = (page) => analyseOn(page, 'example.pdf', paper, ['text', 'panels']);
const numbersOf = (record) => record.figures?.map((figure) => figure.number);
const isClassified = (record) => record.figures.map((figure) => figure.panels[0].modality !== null);

async function open(backend = 'wasm') {
  const page = await app.newPage();
  await page.clock.install();
  await page.goto(app.url(`batch.html?backend=${backend}`));
  return page;
}

/** Swallows each call of `method` for which `condition` holds, and does `instead`. */
const intercept = (method: string, instead: string, condition = 'true') => `addEventListener('message', (event) => {
  const args = event.data.argumentList?.map((argument) => argument.value);
  if (event.data.path?.[0] === '${method}' && ${condition}) { event.stopImmediatePropagation(); ${instead} }
})`;
const CRASH = 'throw new Error("out of memory")';

describe('a worker', () => {
  it.each([
    ['page', 'findLayout'],
    ['page', 'crop'],
    ['vision', 'analyse'],
  ])('is restarted when the %s worker dies in %s', async (worker, method) => {
    const page = await open();
    await tamper(page, worker, intercept(method, CRASH), 1);
    const record = await analyse(page);
    expect(numbersOf(record)).toEqual(['1', '2', '3']);
    expect(record.problems).toEqual([]);
  });

  it('is restarted when it hangs', async () => {
    const page = await open();
    await tamper(page, 'page', intercept('findLayout', 'console.log("hanging")'), 1);
    const hanging = page.waitForEvent('console', (message) => message.text() === 'hanging');
    const record = analyse(page);
    await hanging;
    await page.clock.fastForward(LIMITS.stepSeconds * 1000);
    expect(numbersOf(await record)).toEqual(['1', '2', '3']);
  });

  it('that always dies on one page costs only that page, and says so', async () => {
    const page = await open();
    const report = `event.data.argumentList[1].value.postMessage({ type: 'APPLY', path: [], argumentList: ['layout', 1, 2].map((value) => ({ type: 'RAW', value })) })`;
    await tamper(
      page,
      'page',
      intercept('findLayout', `${report}; setTimeout(() => { ${CRASH} }, 500)`, 'args[2].length === 0'),
    );
    const record = await analyse(page);
    expect(record.figures.map((figure) => figure.page)).toEqual([1]);
    expect(record.problems[0]).toEqual({
      page: 2,
      failed: true,
      message: expect.stringMatching(/page could not be read.*out of memory/),
    });
  });

  it('that always dies in one stage of one figure costs only that stage, and says so', async () => {
    const page = await open();
    const report = `event.data.argumentList[3].value.postMessage({ type: 'APPLY', path: [], argumentList: [{ type: 'RAW', value: 'type' }] })`;
    const crash = `${report}; setTimeout(() => { ${CRASH} }, 500)`;
    await tamper(page, 'vision', intercept('analyse', crash, 'args[1].id === "fig-2" && !args[2].failed.type'));
    const record = await analyse(page);
    expect(isClassified(record)).toEqual([true, true, true]);
    expect(record.problems).toEqual([
      { page: 2, failed: true, message: expect.stringMatching(/Figure 2.*type failed.*out of memory/) },
    ]);
  });
});

it.each([
  ['models/classifier/weights.bin', /classifier model could not be downloaded/],
  ['litert/*.wasm', /backend could not be downloaded/],
  ['assets/pdf-document-*.js', /could not be downloaded/],
])('says so when %s fails to download, and succeeds when tried again', async (path, message) => {
  const page = await open();
  await page.route(`**/${path}`, (route) => route.abort());
  expect(await analyse(page)).toEqual({ error: expect.stringMatching(message), name: 'DownloadError' });
  await page.unrouteAll();
  expect(isClassified(await analyse(page))).toEqual([true, true, true]);
});
