/** Takes a file through the workers: a page worker runs the document stages, and each figure is then a job. */
import type { Crop } from '../sources/crop.ts';
import type { Source } from '../sources/document.ts';
import type { Backend } from '../stages/settings.ts';
import { newState } from './figure/state.ts';
import type { Analysis, AnalysisHooks, Engine, FigureJob } from './types.ts';
import { analyseFigure, type Crew } from './workers/figure-job.ts';
import { findLayout } from './workers/find-layout.ts';
import { Pace } from './workers/pace.ts';
import type { KeyedSource, PageService } from './workers/page-service.ts';
import { spawnPages } from './workers/spawn.ts';
import { VisionWorkers } from './workers/vision-workers.ts';
import { retryOnce, WorkerBridge, type Job } from './workers/worker-bridge.ts';
import { documentsAtOnce } from './workers/worker-count.ts';
import { WorkerPool } from './workers/worker-pool.ts';

/** A new page worker takes as long to warm up as to read five papers. */
const DOCUMENTS_PER_WORKER = 32;
/** A document that takes longer to lay out no longer holds up the next. */
const LONG_LAYOUT_MS = 8000;

export function createEngine(backend: Backend | 'auto'): Engine {
  const vision = new VisionWorkers(backend);
  const pagePool = new WorkerPool<PageService>(documentsAtOnce(), DOCUMENTS_PER_WORKER, spawnPages);
  /** Has a worker of its own, so that looking and correcting never wait for a long batch. */
  const viewer = new WorkerBridge<PageService>(spawnPages);
  const view = <Result>(job: Job<PageService, Result>) => viewer.hold(() => retryOnce(() => viewer.run(job)));
  const pace = new Pace();
  const closed = new AbortController();

  /** Resolves when the page worker is free for the next document. The last figures are then still being analysed. */
  async function read(crew: Crew, hooks: AnalysisHooks, giveWay: () => void) {
    const impatience = setTimeout(giveWay, LONG_LAYOUT_MS);
    const layout = findLayout(crew.pages, crew.source, crew.settings, hooks);
    const { head, figures } = await layout.finally(() => clearTimeout(impatience));
    const taken = new Set<string>();
    const jobs: FigureJob[] =
      (await hooks.recall?.({ head, figures })) ?? figures.map((found) => ({ state: newState(found, taken) }));
    const cropped = jobs.map(() => Promise.withResolvers<void>());
    let done = 0;
    const report = (running?: string) => hooks.onProgress?.({ stage: 'figures', done, total: jobs.length, running });
    report();
    if (hooks.onPreview) pace.onWatcher();
    const states = pace.figures.map(jobs, async (job, index) => {
      const show = index === 0 ? hooks.onPreview : undefined;
      const onThumbnail = show && ((thumbnail: Blob) => show({ figure: job.state.found, thumbnail }));
      const onArtwork = (crop?: Crop): void => {
        if (crop) pace.onCrop(crop);
        cropped[index].resolve();
      };
      const analysed = await crew.pages.hold(() =>
        analyseFigure(job, { ...crew, onArtwork, onThumbnail, onStage: report }),
      );
      pace.onFinish();
      crew.signal?.throwIfAborted();
      await hooks.onFigure?.(analysed, index);
      done++;
      report();
      return analysed.state;
    });
    await Promise.race([states, Promise.all(cropped.map(({ promise }) => promise))]);
    await crew.pages.run((pages) => pages.close());
    return { head, states };
  }

  async function analyseDocument(crew: Omit<Crew, 'pages'>, hooks: AnalysisHooks): Promise<Analysis> {
    const turn = Promise.withResolvers<void>();
    await pace.turnToRead(crew.settings, turn.promise);
    const reading = pagePool.borrow((pages) => read({ ...crew, pages }, hooks, turn.resolve));
    const { head, states } = await reading.finally(turn.resolve);
    return { head, states: await states };
  }

  return {
    backend: () => vision.backend(),
    async warmUp() {
      const [backend] = await Promise.all([vision.warmUp(), pagePool.prepareNext((it) => it.warmUp())]);
      return backend;
    },
    knownAnswerError: (model, exact) => vision.knownAnswerError(model, exact),

    async analyse(source, settings, hooks = {}) {
      closed.signal.throwIfAborted();
      await vision.backend();
      // The models load while the pages are read. If they cannot, the first figure says so.
      if (settings.skip.length === 0) vision.warmUp().catch(() => undefined);
      // When one figure sinks the whole file, the others stop too.
      const ended = new AbortController();
      const signal = AbortSignal.any([closed.signal, ended.signal, ...(hooks.signal ? [hooks.signal] : [])]);
      const crew = { source: keyed(source), settings, vision, signal, wantsAssets: Boolean(hooks.onFigure) };
      return analyseDocument(crew, { ...hooks, signal }).finally(() => ended.abort());
    },

    analyseFigure: (source, job, settings) =>
      viewer.hold((pages) => analyseFigure(job, { source: keyed(source), settings, pages, vision, wantsAssets: true })),
    featuresOf: (picture) => retryOnce(() => vision.run((it) => it.featuresOf(picture))),
    cutOut: (boxes, assets) => retryOnce(() => vision.run((it) => it.cutOut(boxes, assets), closed.signal)),
    saveArtwork: (source, placement, form) => view((pages) => pages.save(keyed(source), placement, form)),
    renderPage: (source, page, pixelWidth) => view((pages) => pages.render(keyed(source), page, pixelWidth)),

    close() {
      closed.abort(new Error('The analyser is closed.'));
      for (const bridge of [...pagePool.bridges, viewer]) bridge.stop();
      vision.close();
    },
  };
}

const ids = new WeakMap<File, number>();
let nextId = 0;

function keyed(source: Source): KeyedSource {
  const id = ids.get(source.file) ?? nextId++;
  ids.set(source.file, id);
  return { ...source, id };
}
