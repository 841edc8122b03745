/** Takes a file through the workers: a page worker finds and crops its figures, and the vision workers analyse them. */
import { proxy, transfer } from 'comlink';
import pLimit from 'p-limit';
import type { Crop } from '../sources/crop.ts';
import { isDownloadError, messageOf } from '../core/errors.ts';
import { height, width } from '../core/geometry.ts';
import type { DocumentRecord, FoundFigure, Problem } from '../record/schema.ts';
import { STAGES, type Settings } from '../stages/settings.ts';
import { BUILD_INFO } from './build-info.ts';
import { askedBackend } from './backends/choose-backend.ts';
import { findLayout } from './workers/read-pages.ts';
import type { KeyedSource, PageService } from './workers/page-service.ts';
import type { AnalysedFigure, AnalysisHooks, Engine, Source } from './types.ts';
import { VisionWorkers } from './workers/vision-workers.ts';
import { retryOnce, WorkerBridge } from './workers/worker-bridge.ts';
import { documentsAtOnce, workerCount } from './workers/worker-count.ts';
import { WorkerPool } from './workers/worker-pool.ts';

const spawnPages = (): Worker => new Worker(new URL('../../workers/page.ts', import.meta.url), { type: 'module' });

const LARGE_CROP_PIXELS = 8e6;

/** One file's way through the workers. */
interface Run extends AnalysisHooks {
  source: KeyedSource;
  settings: Settings;
  pages: WorkerBridge<PageService>;
  wanted: 'record' | 'assets';
  onWarning?: (message: string) => void;
}

export function createEngine(): Engine {
  const vision = new VisionWorkers(askedBackend());
  const pagePool = new WorkerPool<PageService>(documentsAtOnce(), spawnPages);
  /** Has a worker of its own, so that looking and correcting never wait for a long batch. */
  const viewer = new WorkerBridge<PageService>(spawnPages);
  /** Crops are large: only enough of them are held to keep the vision workers busy. */
  const cropsHeld = pLimit(workerCount() + 1);

  async function analyseCrop(crop: Crop, found: FoundFigure, { settings, wanted, signal }: Run) {
    return vision.run((it) => it.analyse(transfer(crop, [crop.pixels.data.buffer]), found, settings, wanted), signal);
  }

  function cropAndAnalyse(found: FoundFigure, run: Run) {
    return retryOnce(async () => {
      const { source, onPreview, signal } = run;
      const show = onPreview && proxy((thumbnail: Blob) => onPreview({ figure: found, thumbnail }));
      const { crop, box, warnings } = await run.pages.run((pages) => pages.crop(source, found, show), signal);
      // A large crop is likely to be followed by others, so then none is drawn ahead.
      cropsHeld.concurrency = workerCount() + Number(crop.pixels.width * crop.pixels.height < LARGE_CROP_PIXELS);
      for (const message of warnings) run.onWarning?.(message);
      return analyseCrop(crop, { ...found, box }, run);
    });
  }

  /** A figure that cannot be analysed keeps its place, its caption and, if it can be drawn, its crop. */
  async function analyseOrKeep(found: FoundFigure, run: Run, problems: Problem[]) {
    const onWarning = (message: string): void => {
      const { page } = found;
      if (!problems.some((old) => old.page === page && old.message === message)) problems.push({ page, message });
    };
    try {
      return await cropAndAnalyse(found, { ...run, onWarning });
    } catch (error) {
      if (run.signal?.aborted || isDownloadError(error)) throw error;
      const name = found.caption?.label.replace(/[\s.:|]+$/, '') ?? 'A figure';
      problems.push({ page: found.page, message: `${name} could not be analysed. ${messageOf(error)}`, failed: true });
      const bare = { ...run, settings: { ...run.settings, skip: [...STAGES] } };
      return cropAndAnalyse(found, bare).catch(() => analyseCrop(blankCrop(found), found, bare));
    }
  }

  async function analyseDocument(run: Run): Promise<DocumentRecord> {
    const layout = await findLayout(run.pages, run.source, run);
    const total = layout.figures.length;
    let done = 0;
    run.onProgress?.({ stage: 'figures', done, total });
    const figures = await cropsHeld.map(layout.figures, async (found, index) => {
      const onPreview = index === 0 ? run.onPreview : undefined;
      const { assets, ...analysed } = await analyseOrKeep(found, { ...run, onPreview }, layout.problems);
      run.signal?.throwIfAborted();
      if (assets) await run.onFigure?.({ ...analysed, assets }, index);
      run.onProgress?.({ stage: 'figures', done: ++done, total });
      return run.revise?.(analysed) ?? analysed.figure;
    });
    await run.pages.run((pages) => pages.close());
    const generator = { ...BUILD_INFO, settings: { ...run.settings } };
    return { schemaVersion: 1, source: layout.source, generator, figures, problems: layout.problems };
  }

  return {
    backend: () => vision.backend(),
    async warmUp() {
      const [backend] = await Promise.all([vision.warmUp(), pagePool.bridges[0].run((it) => it.loadPdfReader())]);
      return backend;
    },
    knownAnswerError: (model) => vision.knownAnswerError(model),

    async analyse(source, settings, hooks = {}) {
      await vision.backend();
      // When one figure sinks the whole file, the others stop too.
      const ended = new AbortController();
      const signal = hooks.signal ? AbortSignal.any([hooks.signal, ended.signal]) : ended.signal;
      const wanted = hooks.onFigure ? 'assets' : 'record';
      return pagePool.borrow((pages) =>
        analyseDocument({ ...hooks, signal, source: keyed(source), settings, pages, wanted }).finally(() =>
          ended.abort(),
        ),
      );
    },

    analyseFigure: (source, found, settings) =>
      cropAndAnalyse(found, {
        source: keyed(source),
        settings,
        pages: viewer,
        wanted: 'assets',
      }) as Promise<AnalysedFigure>,
    classifyPanels: (...job) => retryOnce(() => vision.run((it) => it.classifyPanels(...job))),
    readRegion: (quad, assets, settings) => retryOnce(() => vision.run((it) => it.readRegion(quad, assets, settings))),
    cutOut: (box, assets) => retryOnce(() => vision.run((it) => it.cutOut(box, assets))),
    renderPage: (source, page, pixelWidth) =>
      retryOnce(() => viewer.run((pages) => pages.render(keyed(source), page, pixelWidth))),
  };
}

const ids = new WeakMap<File, number>();
let nextId = 0;

function keyed(source: Source): KeyedSource {
  const id = ids.get(source.file) ?? nextId++;
  ids.set(source.file, id);
  return { ...source, id };
}

function blankCrop({ box }: FoundFigure): Crop {
  const pixels = { width: 1, height: 1, data: new Uint8ClampedArray(4).fill(255) };
  return { pixels, toRecord: [width(box), 0, 0, height(box), box[0], box[1]], pdfText: [], pictures: null };
}
