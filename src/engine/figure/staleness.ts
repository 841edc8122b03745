/** A result is stale when its stage would now be given something else. Nothing keeps track of what changed. */
import { sha256 } from '@noble/hashes/sha2.js';
import { CROP_VERSION } from '../../sources/crop.ts';
import { FIGURE_STAGES } from '../../stages/list.ts';
import type { Settings } from '../../stages/settings.ts';
import type { FigureInputs, FigureStage } from '../../stages/stage.ts';
import { recipeOf } from '../runner.ts';
import { exactFigureOf } from './compose.ts';
import { outlinesOf } from './corrected-lines.ts';
import { CROP, placementOf, type FigureState } from './state.ts';

const STAMP_CHARACTERS = 16;
const PANEL_BASICS = ['id', 'label', 'box', 'caption'];

const stampOf = (value: unknown): string =>
  sha256(new TextEncoder().encode(JSON.stringify(value)))
    .toBase64({ alphabet: 'base64url' })
    .slice(0, STAMP_CHARACTERS);
const pick = (from: object, keys: readonly string[]): object =>
  Object.fromEntries(Object.entries(from).filter(([key]) => keys.includes(key)));

/** Exactly what the stage declares that it reads, in the record's coordinates. */
export function inputsOf({ reads }: FigureStage, state: FigureState): FigureInputs {
  const { caption, text, panels } = exactFigureOf(state);
  const inputs = {
    caption: caption?.text ?? null,
    text,
    outlines: outlinesOf(state),
    panels: panels.map((panel) => ({ modality: null, ...pick(panel, [...PANEL_BASICS, ...reads]) })),
  };
  return pick(inputs, reads) as FigureInputs;
}

export const cropStamp = (state: FigureState): string => stampOf([CROP_VERSION, placementOf(state)]);

export const stageStamp = (stage: FigureStage, state: FigureState, settings: Settings): string =>
  stampOf([recipeOf(stage, settings), cropStamp(state), inputsOf(stage, state)]);

export const needsCropping = (state: FigureState): boolean => state.results[CROP]?.stamp !== cropStamp(state);

/** A stage that has failed is not stale. It waits for a change, or for the user to analyse again. */
export function isStale(state: FigureState, settings: Settings): boolean {
  if (needsCropping(state)) return true;
  if (state.results[CROP]?.failure) return false;
  return FIGURE_STAGES.some((stage) => {
    const wanted = settings.skip.includes(stage.name) ? undefined : stageStamp(stage, state, settings);
    return state.results[stage.name]?.stamp !== wanted;
  });
}
