/** Gives the page one file after another, as a user would. The first is cold; the rest find the app warm. */
import { basename } from 'node:path';
import type { Page } from 'playwright-core';
import { launchBrowser } from '../../src/cli/browser';
import { serve } from '../../src/cli/serve';
import { median } from '../../src/core/statistics';
import type { Measures } from '../support';
import { measureUsage } from './usage';

interface TraceEvent {
  name: string;
  /** "b" begins a measure and "e" ends it. */
  ph: string;
  /** In microseconds. */
  ts: number;
  /** The thread. */
  tid: number;
}

interface FileTimes {
  seconds: number;
  firstFigure?: number;
}

export async function timePage(paths: string[]): Promise<Measures> {
  const [site, browser] = await Promise.all([serve('dist/app', 0), launchBrowser()]);
  // The copy for offline use is fetched in the background, and is no part of what a first paper needs.
  const page = await browser.newPage({ serviceWorkers: 'block' });
  page.setDefaultTimeout(0);
  const downloads = new Map<string, number>();
  page.on('response', (response) => {
    if (response.url().startsWith(site.url) && response.status() === 200) {
      downloads.set(response.url(), Number(response.headers()['content-length']));
    }
  });
  await browser.startTracing(page, { categories: ['blink.user_timing'] });
  await page.goto(site.url);
  await page.evaluate(() => {
    const tasks: number[] = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({
      type: 'longtask',
    });
    Object.assign(window, { tasks });
  });

  const cold = await timeFile(page, paths[0]);
  const firstDownload = [...downloads.values()].reduce((sum, bytes) => sum + bytes, 0);
  const warm: FileTimes[] = [];
  const usage = await measureUsage(
    process.pid,
    (async () => {
      for (const path of paths.slice(1)) warm.push(await timeFile(page, path));
    })(),
  );
  const tasks = await page.evaluate(() => (window as unknown as { tasks: number[] }).tasks);
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: TraceEvent[] };
  await browser.close();
  site.close();
  return {
    ...usage,
    'first file, cold, seconds': cold.seconds,
    'first file, MB downloaded': firstDownload / 1e6,
    'median file, warm, seconds': median(warm.map(({ seconds }) => seconds)),
    'median share before first figure': median(
      warm.flatMap((it) => (it.firstFigure ? it.firstFigure / it.seconds : [])),
    ),
    'main-thread tasks over 50 ms': tasks.length,
    'longest task, ms': Math.max(0, ...tasks),
    ...secondsByStage(traceEvents),
  };
}

async function timeFile(page: Page, path: string): Promise<FileTimes> {
  const started = performance.now();
  await page.locator('input[type=file]').first().setInputFiles(path);
  // Watched from inside the page, since Playwright's own polling is too coarse.
  const { figureAt, doneAt } = await page.evaluate(
    (name) =>
      new Promise<{ figureAt?: number; doneAt: number }>((resolve) => {
        let figureAt: number | undefined;
        const timer = setInterval(() => {
          if (document.querySelector('.heading h1')?.textContent !== name) return;
          if (document.querySelector('article.card :is(img, image)')) figureAt ??= performance.now();
          if (document.querySelector('.heading [role=progressbar], .heading progress')) return;
          clearInterval(timer);
          resolve({ figureAt, doneAt: performance.now() });
        }, 20);
      }),
    basename(path),
  );
  const seconds = (performance.now() - started) / 1000;
  return { seconds, firstFigure: figureAt && seconds - (doneAt - figureAt) / 1000 };
}

/** Summed over the workers, which run side by side. */
function secondsByStage(events: TraceEvent[]): Measures {
  const seconds: Measures = {};
  // A measure too short to time has no end event.
  const begun = new Map<number, number>();
  for (const { name, ph, ts, tid } of events.filter((event) => event.name.startsWith('stage: '))) {
    if (ph === 'b') begun.set(tid, ts);
    if (ph === 'e') seconds[name] = (seconds[name] ?? 0) + (ts - (begun.get(tid) ?? ts)) / 1e6;
  }
  return seconds;
}
