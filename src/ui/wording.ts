/** How the page puts things. */
import type { ChartKind } from '../record/chart.ts';
import type { Modality, Panel, TextLine } from '../record/schema.ts';
import { NODE_NAMES, type FigureType } from '../record/taxonomy.ts';

const SURE_READING = 0.95;

export const TYPE_NAMES: Record<FigureType, string> = {
  gel: 'Gel',
  image: 'Image',
  graph: 'Graph',
  model: 'Model',
  mix: 'Mix',
};

export const CHART_KIND_NAMES: Record<ChartKind, string> = {
  bar: 'Bar chart',
  line: 'Line chart',
  scatter: 'Scatter plot',
  box: 'Box plot',
  forest: 'Forest plot',
};

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function byteSize(bytes: number): string {
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export const isUnsureLine = ({ confidence }: TextLine): boolean => confidence < SURE_READING;
export const isUnsureClass = ({ sure, code }: Modality): boolean => sure !== code;

/** Goes only as deep into the hierarchy as the classifier is sure. */
export const sureName = ({ sure, subclass }: Modality): string =>
  subclass ?? (sure ? NODE_NAMES[sure] : 'Unknown class');

/** Its letter, or else its place. */
export const panelName = ({ label }: Panel, index: number): string => label ?? String(index + 1);
