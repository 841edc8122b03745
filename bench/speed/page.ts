/** Gives the page one file after another, as a user would. The first is cold; the rest find the app warm. */
import type { Page } from 'playwright-core';
import type { Backend } from '../../src/stages/settings.ts';
import { median } from '../../src/core/statistics.ts';
import { withPage } from '../open-page.ts';
import type { Measures } from '../support.ts';
import { countGpuWork } from './gpu-counters.ts';
import { secondsByStage } from './stage-times.ts';
import { measureUsage } from './usage.ts';

interface FileTimes {
  seconds: number;
  /** As shares of the file's time. */
  firstShown?: number;
  firstAnalysed?: number;
}

export const timePage = (paths: string[], backend: Backend | 'auto'): Promise<Measures> =>
  withPage(backend, (page, url) => timeFiles(page, `${url}?backend=${backend}`, paths));

async function timeFiles(page: Page, url: string, paths: string[]): Promise<Measures> {
  const browser = page.context().browser()!;
  const downloads = new Map<string, number>();
  page.on('response', (response) => {
    if (response.url().startsWith('http') && response.status() === 200) {
      downloads.set(response.url(), Number(response.headers()['content-length']));
    }
  });
  const gpuCounts = await countGpuWork(page);
  await page.goto(url);
  await page.evaluate(() => {
    const tasks: number[] = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({
      type: 'longtask',
    });
    Object.assign(window, { tasks });
  });

  const cold = await timeFile(page, paths[0]);
  const firstDownload = [...downloads.values()].reduce((sum, bytes) => sum + bytes, 0);
  const gpuCold = await gpuCounts();
  await browser.startTracing(page, { categories: ['blink.user_timing'] });
  const warm: FileTimes[] = [];
  const usage = await measureUsage(
    process.pid,
    (async () => {
      for (const path of paths.slice(1)) warm.push(await timeFile(page, path));
    })(),
  );
  const tasks = await page.evaluate(() => (window as unknown as { tasks: number[] }).tasks);
  const trace = await browser.stopTracing();
  const gpu = Object.entries(await gpuCounts()).flatMap(([name, total = 0]): [string, number | undefined][] => [
    [`GPU ${name}, first file`, gpuCold[name]],
    [`GPU ${name}, each later file`, (total - (gpuCold[name] ?? 0)) / warm.length],
  ]);
  return {
    ...usage,
    'first file, cold, seconds': cold.seconds,
    'first file, seconds until a figure is analysed': cold.firstAnalysed && cold.firstAnalysed * cold.seconds,
    'first file, MB downloaded': firstDownload / 1e6,
    'median file, warm, seconds': median(warm.map(({ seconds }) => seconds)),
    'median share before a figure is shown': median(warm.flatMap((it) => it.firstShown ?? [])),
    'median share before one is analysed': median(warm.flatMap((it) => it.firstAnalysed ?? [])),
    'main-thread tasks over 50 ms': tasks.length,
    'longest task, ms': Math.max(0, ...tasks),
    ...secondsByStage(trace),
    ...Object.fromEntries(gpu),
  };
}

async function timeFile(page: Page, path: string): Promise<FileTimes> {
  const started = performance.now();
  const earlier = await page.evaluate(() => location.hash);
  await page.locator('input[type=file]').first().setInputFiles(path);
  // Watched from inside the page, since Playwright's own polling is too coarse.
  const { shownAt, analysedAt, doneAt } = await page.evaluate(
    (earlier) =>
      new Promise<{ shownAt?: number; analysedAt?: number; doneAt: number }>((resolve) => {
        let hasStarted = false;
        let shownAt: number | undefined;
        let analysedAt: number | undefined;
        const timer = setInterval(() => {
          if (location.hash === earlier || !document.querySelector('.heading h1')) return;
          // The earlier file is still on screen until the new one's progress shows.
          const isWorking = document.querySelector('.heading [role=progressbar]') !== null;
          if (!(hasStarted ||= isWorking)) return;
          if (document.querySelector('.card image[href]')) shownAt ??= performance.now();
          if (document.querySelector('article.card image[href]')) analysedAt ??= performance.now();
          if (isWorking) return;
          clearInterval(timer);
          resolve({ shownAt, analysedAt, doneAt: performance.now() });
        }, 20);
      }),
    earlier,
  );
  const seconds = (performance.now() - started) / 1000;
  const shareBefore = (moment?: number): number | undefined => moment && 1 - (doneAt - moment) / 1000 / seconds;
  return { seconds, firstShown: shareBefore(shownAt), firstAnalysed: shareBefore(analysedAt) };
}
