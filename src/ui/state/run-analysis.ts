import type { AnalysisHooks } from '../../engine/types.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { getEngine } from './engine-client.ts';
import { library } from './library-client.ts';
import { resumeRecomputing } from './recomputing.ts';
import { sourceOf } from './sources.ts';

/** Takes a document through the engine and stores its results: all `afresh`, or only those that are `stale`. */
export async function runAnalysis(
  { id, settings }: StoredDocument,
  which: 'afresh' | 'stale',
  hooks: AnalysisHooks,
): Promise<void> {
  const [engine, source] = await Promise.all([getEngine(), sourceOf(id)]);
  const { head } = await engine.analyse(source, settings, {
    ...hooks,
    recall: (layout) => library.recall(id, layout, which === 'afresh'),
    onFigure: (analysed) => library.addResult(id, analysed),
  });
  await library.finishResults(id, head);
  // Figures may have been corrected meanwhile.
  void resumeRecomputing(id);
}
