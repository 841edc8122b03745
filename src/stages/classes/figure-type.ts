import type { Panel } from '../../record/schema.ts';
import type { ClassCode, FigureType, NodeCode } from '../../record/taxonomy.ts';

const TYPE_OF_BRANCH: [NodeCode, FigureType][] = [
  ['GGEL', 'gel'],
  ['GFIG', 'graph'],
  ['GTAB', 'graph'],
  ['DS', 'graph'],
  ['D3DR', 'model'],
  ['D', 'image'],
  ['GNCP', 'image'],
];

function typeOfClass(code: ClassCode): FigureType {
  return TYPE_OF_BRANCH.find(([branch]) => code.startsWith(branch))?.[1] ?? 'model';
}

/** Kim's five-way type of a whole figure. Panels without a class are left out. */
export function figureType(panels: Panel[]): FigureType {
  const [first, ...others] = new Set(panels.flatMap(({ modality }) => (modality ? [typeOfClass(modality.code)] : [])));
  return first && others.length === 0 ? first : 'mix';
}
