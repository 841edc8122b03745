import { figureOf, withProblemsOf } from '../../engine/figure/compose.ts';
import { computedOf } from '../../engine/figure/state.ts';
import { asMade } from '../../engine/generator.ts';
import type { AnalysisHooks, Engine, FigureAssets } from '../../engine/types.ts';
import { FORMATS } from '../../export/formats.ts';
import { createPlacer } from '../../export/names.ts';
import { taughtClasses } from '../../stages/classes/taught-classes.ts';
import { generatorFor, type Request } from '../request.ts';
import type { Exported, OutputKey } from '../types.ts';
import { taughtModelOf } from './taught-model.ts';

/** Analyses a file, and writes it in each of `formats`. */
export async function fulfil(
  engine: Engine,
  file: File,
  request: Request & { formats: OutputKey[] },
  { signal, onProgress }: Pick<AnalysisHooks, 'signal' | 'onProgress'>,
): Promise<Exported> {
  const { settings, formats, password, taught } = request;
  const lesson = taught && (await taughtModelOf(engine, taught));
  const assets: FigureAssets[] = [];
  const hooks: AnalysisHooks = { signal, onProgress };
  if (formats.some((format) => format === 'fingerprints' || FORMATS[format].needsAssets)) {
    hooks.onFigure = (analysed, index) => void (assets[index] = analysed.assets!);
  }
  const { head, states } = await engine.analyse({ file, password }, settings, hooks);
  const { problems, ...facts } = head;
  const record = {
    ...facts,
    generator: asMade(generatorFor(request), states),
    figures: states.map((it) => figureOf(it, lesson && taughtClasses(computedOf(it).byPanel, lesson))),
    problems: withProblemsOf(problems, states),
  };
  record.generator.backend ??= await engine.backend();
  const document = { record, assets: (index: number) => Promise.resolve(assets[index]) };
  const files = {} as Exported['files'];
  for (const format of formats) {
    files[format] = await (format === 'fingerprints'
      ? (await import('../../export/duplicates/pack.ts')).writePack(document, signal)
      : new Response(FORMATS[format].write([document], engine)).blob());
  }
  signal?.throwIfAborted();
  return { record: createPlacer()(document).record, files };
}
