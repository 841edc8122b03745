import { isPasswordError, messageOf } from '../../core/errors.ts';
import { FORMATS } from '../../export/formats.ts';
import { relabel } from '../../stages/classes/relabel.ts';
import { createEngine } from '../../engine/engine.ts';
import type { AnalysisHooks, FigureAssets } from '../../engine/types.ts';
import { generatorOf, type BatchGlobal, type BatchRequest, type BatchResult } from './protocol.ts';

const engine = createEngine();

async function analyse(file: File, request: BatchRequest): Promise<BatchResult> {
  const { settings, formats, password, taught } = request;
  const assets: FigureAssets[] = [];
  const hooks: AnalysisHooks = formats.some((format) => FORMATS[format].needsAssets)
    ? { onFigure: (analysed, index) => void (assets[index] = analysed.assets) }
    : {};
  if (taught) hooks.revise = ({ figure, features }) => relabel(figure, features, taught.model, settings);
  const record = { ...(await engine.analyse({ file, password }, settings, hooks)), generator: generatorOf(request) };
  const document = { record, assets: (index: number) => Promise.resolve(assets[index]) };
  const outputs: BatchResult['outputs'] = {};
  for (const format of formats) outputs[format] = await new Response(FORMATS[format].write([document], engine)).blob();
  const { figures, problems } = record;
  const counts = {
    pages: record.source.pageCount,
    figures: figures.length,
    panels: figures.flatMap((figure) => figure.panels).length,
    lines: figures.flatMap((figure) => figure.text).length,
  };
  return { counts, problems, outputs };
}

const batch: BatchGlobal = {
  figlens: {
    backend: () => engine.backend(),
    knownAnswerError: (model) => engine.knownAnswerError(model),
    analyse: (file, request) =>
      analyse(file, request).catch((error: unknown) => ({
        error: messageOf(error) + (isPasswordError(error) ? ' Use --password or FIGLENS_PASSWORD.' : ''),
      })),
  },
};
Object.assign(globalThis, batch);
