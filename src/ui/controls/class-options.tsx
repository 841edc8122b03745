import { CLASS_CODES, GROUP_CODES, NODE_NAMES, pathOf, type NodeCode } from '../../core/taxonomy';

const classesOf = (group: NodeCode) =>
  CLASS_CODES.filter((code) => pathOf(code).at(-2) === group).sort((a, b) =>
    NODE_NAMES[a].localeCompare(NODE_NAMES[b]),
  );

/** The hierarchy as options of a select. With `withGroups`, its inner nodes can be chosen too. */
export function ClassOptions({ withGroups }: { withGroups?: boolean }) {
  return GROUP_CODES.map((group) => (
    <optgroup key={group} label={NODE_NAMES[group]}>
      {withGroups && <option value={group}>Any {NODE_NAMES[group].toLowerCase()}</option>}
      {classesOf(group).map((code) => (
        <option key={code} value={code}>
          {NODE_NAMES[code]}
        </option>
      ))}
    </optgroup>
  ));
}
