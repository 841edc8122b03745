import type { Panel } from '../../record/schema.ts';
import type { ClassCode, FigureType, NodeCode } from '../../record/taxonomy.ts';
import { isUsersOwn } from '../../record/users-own.ts';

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

/**
 * Kim's five-way type of a whole figure, and the one place that decides it. The `verdict` of a whole-figure classifier
 * stands until the user sets a class. Panels without a class are left out, and with none there is no type.
 */
export function figureType(panels: Panel[], verdict?: FigureType | null): FigureType | null {
  const types = new Set(panels.flatMap(({ modality }) => (modality ? [typeOfClass(modality.code)] : [])));
  if (types.size > 0 && verdict && !panels.some(isUsersOwn)) return verdict;
  const [type = null] = types.size > 1 ? (['mix'] as const) : types;
  return type;
}
