/** The captions of a page's tables. */
import { overlapX, type Box } from '../../core/geometry.ts';
import { findCaptions, gatherColumns } from '../layout/captions/captions.ts';
import { parseLabel } from '../layout/captions/labels.ts';
import { hullOf, turnBox, type Rotation } from '../layout/page/boxes.ts';
import type { Line, Sheet } from '../layout/page/sheet.ts';
import type { BodyStyle } from '../layout/page/typography.ts';
import { isPointer, parseTableLabel, type TableLabel } from './labels.ts';

export interface Block {
  lines: Line[];
  /** On the page turned by `rotation`. */
  box: Box;
  rotation: Rotation;
}

export interface TableCaption extends Block {
  sheet: Sheet;
  label: TableLabel;
}

/** `others` are the captions of figures, boxes and the like. */
export function captionsOn(sheet: Sheet, body: BodyStyle): { tables: TableCaption[]; others: Block[] } {
  const known = findCaptions(sheet, body);
  const openers = new Map(known.map(({ lines, label }) => [lines[0], label]));
  const blocks: Block[] = [...known];
  for (const line of sheet.lines.filter(({ text }) => parseTableLabel(text) && !parseLabel(text))) {
    const lines = isPointer(line.text) ? [line] : gatherColumns(line, { sheet, body, openers });
    blocks.push({ lines, box: hullOf(lines), rotation: line.rotation });
  }
  blocks.sort((a, b) => sheet.lines.indexOf(a.lines[0]) - sheet.lines.indexOf(b.lines[0]));
  const found: ReturnType<typeof captionsOn> = { tables: [], others: [] };
  for (const block of blocks) {
    const label = parseTableLabel(block.lines[0].text);
    const lines = withoutHead(block.lines, sheet);
    if (label) found.tables.push({ lines, box: hullOf(lines), rotation: block.rotation, sheet, label });
    else found.others.push(block);
  }
  return found;
}

/** A table's head may be taken for more of its caption. It has cells side by side, or is ruled off or tinted. */
function withoutHead(lines: Line[], { marks }: Sheet): Line[] {
  const edges = marks
    .filter(({ kind }) => kind === 'rule' || kind === 'block')
    .map(({ box }) => turnBox(box, 0, lines[0].rotation));
  const opensHead = ({ box, size }: Line, i: number): boolean =>
    i > 0 &&
    (i > 1 || lines[0].text !== parseTableLabel(lines[0].text)?.printed) &&
    edges.some(
      (edge) =>
        edge[1] > lines[i - 1].box[3] - 0.1 * size && edge[1] < box[1] + 0.3 * size && overlapX(edge, box) > size,
    );
  const isCell = (line: Line, i: number): boolean =>
    line.box[1] > lines[0].box[3] - 0.3 * line.size &&
    i + 1 < lines.length &&
    Math.abs(lines[i + 1].box[3] - line.box[3]) < 0.5 * line.size &&
    lines[i + 1].box[0] - line.box[2] > 1.5 * line.size;
  const head = lines.findIndex((line, i) => isCell(line, i) || opensHead(line, i));
  return head < 0 ? lines : lines.slice(0, head);
}
