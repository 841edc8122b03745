/** Takes a cropped figure through the figure and panel stages. They work in the crop's pixels. */
import { downloaded } from '../../core/errors.ts';
import { invert } from '../../core/geometry.ts';
import type { Grey } from '../../core/pixels.ts';
import { intoCrop, outOfCrop } from '../../record/coordinates.ts';
import type { Crop } from '../../sources/crop.ts';
import { FIGURE_STAGES } from '../../stages/list.ts';
import type { FigureInputs, FigureOutputs, FigureStage, RunFigure, RunPanel, Tools } from '../../stages/stage.ts';
import { runStages, type Orders, type Subject, type Workshop } from '../runner.ts';
import { identifyLines, identifyPanels } from './identify.ts';
import { inputsOf, stageStamp } from './staleness.ts';
import { computedOf, type Computed, type FigureState } from './state.ts';

const MODULES = import.meta.glob<{ run: unknown }>('../../stages/*/run-{figure,panel}.ts');

export const loadFigureStage = ({ name, scope }: FigureStage) =>
  downloaded(MODULES[`../../stages/${name}/run-${scope}.ts`]());

/** The heatmap is there if it was drawn anew. */
export async function runFigure(
  state: FigureState,
  crop: Crop,
  orders: Orders,
  workshop: Workshop,
): Promise<{ state: FigureState; heatmap?: Grey }> {
  let heatmap: Grey | undefined;
  const subject: Subject<FigureStage, Computed> = {
    stages: FIGURE_STAGES,
    stampOf: (stage, results) => stageStamp(stage, { ...state, results }, orders.settings),
    async execute(stage, results, tools) {
      const present = { ...state, results };
      const inputs = intoCrop(inputsOf(stage, present), invert(crop.toRecord));
      const { heatmap: drawn, ...outputs } = await call(stage, { ...inputs, crop }, tools);
      heatmap = drawn ?? heatmap;
      return identified(outOfCrop(outputs, crop.toRecord), present);
    },
  };
  const results = await runStages(subject, state.results, orders, workshop);
  return { state: { ...state, results }, heatmap };
}

async function call(stage: FigureStage, input: FigureInputs & { crop: Crop }, tools: Tools): Promise<FigureOutputs> {
  const { run } = await loadFigureStage(stage);
  if (stage.scope === 'figure') return (run as RunFigure<FigureStage>)(input, tools);
  // All at once, so that a GPU takes the panels as one batch.
  const runs = input.panels.map((panel) => (run as RunPanel<FigureStage>)({ ...input, panel }, tools));
  const outputs = { byPanel: {}, problems: [] } as Required<Pick<FigureOutputs, 'byPanel' | 'problems'>>;
  for (const [index, { problems = [], ...fields }] of (await Promise.all(runs)).entries()) {
    const { id, label } = input.panels[index];
    outputs.byPanel[id] = fields;
    outputs.problems.push(...problems.map((message) => `Panel ${label ?? index + 1}: ${message}`));
  }
  return outputs;
}

function identified({ text, panels, ...rest }: Omit<FigureOutputs, 'heatmap'>, state: FigureState): Computed {
  const earlier = computedOf(state);
  return {
    ...rest,
    ...(text && { text: identifyLines(text, earlier.text ?? [], state) }),
    ...(panels && { panels: identifyPanels(panels, earlier.panels ?? [], state) }),
  };
}
