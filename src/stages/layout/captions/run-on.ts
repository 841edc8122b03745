/** Where a legend goes on, unlabelled, in another column or on the next page. The signs of that are added up. */
import { least, sum } from '../../../core/collections.ts';
import { overlapX, width, type Box } from '../../../core/geometry.ts';
import type { PageLayout } from '../page-figures.ts';
import { hullOf } from '../page/boxes.ts';
import type { Line } from '../page/sheet.ts';
import { DOUBLE_PITCH, emsWide, isBodyStyle, neighbour, PROSE_WIDTH, sameSize } from '../page/typography.ts';
import { endsSentence, gatherColumns, type Setting } from './captions.ts';
import { parseLabel, TO_BE_CONTINUED } from './labels.ts';

/** What each sign is worth. A run-on needs `enough`, so that no sign decides alone. */
const WORTH = { strong: 2, weak: 1, enough: 3 };
/** The share of its page's height under which a legend may have run out of room. */
const FOOT = 0.8;
const PANEL = /(?:^|\s)\(([a-z])(?:(?:[,–-] ?| and )([a-z]))*\)/gi;

/** The part of a legend that stands in one place. */
export interface Stretch {
  lines: Line[];
  layout: PageLayout;
}

export const settingOf = ({ sheet, body, captions }: PageLayout): Setting => ({
  sheet,
  body,
  openers: new Map(captions.map(({ lines, label }) => [lines[0], label])),
});

/** `legend` is all that has been gathered so far. Lines that announce a run-on are taken out of the page's text. */
export function runOn(
  legend: Line[],
  { layout, lines }: Stretch,
  next: PageLayout | undefined,
  lacksArt: boolean,
): Stretch | undefined {
  const last = lines.findLast(({ text }) => !isNotice(text));
  if (!last || last.rotation) return undefined;
  const box = hullOf(lines);
  const under = layout.text.filter((line) => line.box[1] > last.box[3] - 2);
  const notices = under.filter((line) => isNotice(line.text));
  const isAnnounced = notices.length > 0 || TO_BE_CONTINUED.test(lines[lines.length - 1].text);
  const others = [...under.filter((line) => !notices.includes(line)), ...layout.captions, ...artworkOf(layout)];
  const isLast = !others.some((other) => middleOf(other.box) > box[3] && overlapX(other.box, last.box) > 0);
  if (!isLast || !(isAnnounced || box[3] > FOOT * layout.sheet.height)) return undefined;
  layout.text = layout.text.filter((line) => !notices.includes(line));

  const isUnfinished = !endsSentence(last.text.replace(TO_BE_CONTINUED, '')) && emsWide(last) > PROSE_WIDTH;
  const nextLetter = letterAfter(legend);
  const scoreOf = (first: Line, where: PageLayout): number => {
    const isOwnType = !isBodyStyle(first, where.body);
    const isAtHead = where !== layout && first === topOf(where);
    if (!isOwnType)
      return isAtHead && (lacksArt || isAnnounced || (isUnfinished && legend.length > 1)) ? WORTH.enough : 0;
    const signs: [boolean, number][] = [
      [isAnnounced && where !== layout, WORTH.strong],
      [nextLetter !== undefined && first.text.startsWith(`(${nextLetter}`), WORTH.strong],
      [isUnfinished, /^\p{Ll}/u.test(first.text) ? WORTH.strong : WORTH.weak],
      [isAtHead, WORTH.strong],
      [isRuledAbove(first, where), WORTH.weak],
      [emsWide(first) > 2 * PROSE_WIDTH, WORTH.weak],
    ];
    return sum(signs, ([holds, worth]) => (holds ? worth : 0));
  };

  const places = [layout, ...(next ? [next] : [])].flatMap((where) =>
    where.text
      .filter((line) => !line.rotation && sameSize(line, last) && !parseLabel(line.text) && !isNotice(line.text))
      .filter((line) => where !== layout || line.box[0] > box[2])
      .filter((line) => legend.some(({ font }) => font === line.font) || isBodyStyle(line, where.body))
      .filter((line) => opensBlock(line, where))
      .map((first) => ({ first, where, score: scoreOf(first, where) })),
  );
  const best = least(places, ({ score }) => (score >= WORTH.enough ? -score : Infinity));
  return best && { layout: best.where, lines: gatherColumns(best.first, settingOf(best.where)) };
}

const middleOf = (box: Box): number => (box[1] + box[3]) / 2;
const artworkOf = ({ captions }: PageLayout): { box: Box }[] => captions.flatMap(({ art }) => art ?? []);

/** "(legend continued on next page)", on a line of its own. */
export const isNotice = (text: string): boolean => TO_BE_CONTINUED.exec(text)?.index === 0;

function topOf({ sheet }: PageLayout): Line | undefined {
  return least(sheet.lines, ({ box, rotation }) => (rotation ? Infinity : box[1] + box[0] / 20));
}

/** Whether a line starts a block of words, which no line of its kind leads into. */
function opensBlock(line: Line, layout: PageLayout): boolean {
  if (line === topOf(layout)) return true;
  const above = neighbour(line, layout.sheet.lines, -1);
  return emsWide(line) > PROSE_WIDTH && !(above && sameSize(above, line) && emsWide(above) > PROSE_WIDTH);
}

/** Journals part the rest of a legend from the text over it by a rule. */
function isRuledAbove({ box, size }: Line, { sheet }: PageLayout): boolean {
  return sheet.marks.some(
    (mark) =>
      mark.kind === 'rule' &&
      overlapX(mark.box, box) > 0.9 * width(box) &&
      mark.box[1] < box[1] &&
      box[1] - mark.box[1] < DOUBLE_PITCH * size,
  );
}

/** The panel after the last one that a legend has described. */
function letterAfter(legend: Line[]): string | undefined {
  const letters = legend.flatMap(({ text }) => [...text.matchAll(PANEL)].map((match) => match[2] || match[1]));
  const highest = letters.sort().at(-1);
  return highest && String.fromCharCode(highest.charCodeAt(0) + 1);
}
