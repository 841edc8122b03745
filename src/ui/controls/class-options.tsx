import { nameOf, partsOf, type ClassLabel } from '../../record/class-label.ts';
import { CLASS_CODES, GROUP_CODES, NODE_NAMES, pathOf, type NodeCode } from '../../record/taxonomy.ts';

const classesOf = (group: NodeCode) =>
  CLASS_CODES.filter((code) => pathOf(code).at(-2) === group).sort((a, b) =>
    NODE_NAMES[a].localeCompare(NODE_NAMES[b]),
  );

/**
 * The hierarchy as options of a select, after the classes that the user has `named`. With `withGroups`, its inner
 * nodes can be chosen too.
 */
export function ClassOptions({ named = [], withGroups }: { named?: ClassLabel[]; withGroups?: boolean }) {
  const isAmbiguous = (label: ClassLabel) => named.some((other) => other !== label && nameOf(other) === nameOf(label));
  return (
    <>
      {named.length > 0 && (
        <optgroup label="Your classes">
          {named.map((label) => (
            <option key={label} value={label}>
              {nameOf(label) + (isAmbiguous(label) ? ` (${NODE_NAMES[partsOf(label).code]})` : '')}
            </option>
          ))}
        </optgroup>
      )}
      {GROUP_CODES.map((group) => (
        <optgroup key={group} label={NODE_NAMES[group]}>
          {withGroups && <option value={group}>Any {NODE_NAMES[group].toLowerCase()}</option>}
          {classesOf(group).map((code) => (
            <option key={code} value={code}>
              {NODE_NAMES[code]}
            </option>
          ))}
        </optgroup>
      ))}
    </>
  );
}
