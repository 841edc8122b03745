/** The order of the stages that a cropped figure goes through. All of them work in the crop's pixels. */
import { classifyPanels } from '../stages/classes/classify-panels.ts';
import { figureType } from '../stages/classes/figure-type.ts';
import { plainPanel } from '../record/blanks.ts';
import type { Crop } from '../sources/crop.ts';
import { downloaded } from '../core/errors.ts';
import type { Networks } from '../core/network.ts';
import type { Grey, Pixels } from '../core/pixels.ts';
import type { Figure, Panel, TextLine } from '../record/schema.ts';
import { DEFAULT_SETTINGS, type Settings, type Stage } from '../stages/settings.ts';
import type { Tesseract } from '../stages/tesseract.ts';
import { splitPanels } from '../stages/panels/split-panels.ts';
import { findText } from '../stages/text/find-text.ts';
import { timed } from './timed.ts';

export interface Tools {
  networks: Networks;
  tesseract: Tesseract;
}

export interface Classified extends Pick<Figure, 'type' | 'panels'> {
  features: Float32Array[];
}

export interface Contents extends Classified {
  text: TextLine[];
  heatmap: Grey | null;
}

export async function runStages(
  crop: Crop,
  caption: string | null,
  settings: Settings,
  tools: Tools,
): Promise<Contents> {
  const stage = <Result>(name: Stage, work: () => Promise<Result>): Promise<Result> | undefined =>
    settings.skip.includes(name) ? undefined : timed(name, work);

  const read = await stage('text', () => findText(crop, { ...tools, ...settings }));
  const context = { text: read?.lines ?? [], caption };
  const split = await stage('panels', () => splitPanels(crop, context, tools.networks));
  const panels = split ?? [plainPanel([0, 0, crop.pixels.width, crop.pixels.height])];
  const classified = await stage('classes', () => classify(crop.pixels, panels, context, settings, tools.networks));
  return { type: null, panels, features: [], ...classified, text: context.text, heatmap: read?.heatmap ?? null };
}

export async function classify(
  pixels: Pixels,
  panels: Panel[],
  context: { text: TextLine[]; caption: string | null },
  { typeClassifier = DEFAULT_SETTINGS.typeClassifier }: Settings,
  networks: Networks,
): Promise<Classified> {
  const { modalities, features } = await classifyPanels(pixels, panels, context, networks);
  const classified = panels.map((panel, i) => ({ ...panel, modality: modalities[i] }));
  const type =
    typeClassifier === 'panels'
      ? figureType(classified)
      : (await downloaded(import('../stages/classes/kim/kim.ts'))).kimType(typeClassifier, pixels, context.caption);
  return { type, panels: classified, features };
}
