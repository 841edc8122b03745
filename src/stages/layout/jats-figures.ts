/** The figures of an article in JATS, whose XML states what a PDF's layout only shows. */
import type { Box } from '../../core/geometry.ts';
import { uncaptioned } from '../../record/blanks.ts';
import type { FoundFigure, Mention, Problem } from '../../record/schema.ts';
import type { JatsFigure } from '../../sources/jats/figures.ts';
import type { JatsPackage } from '../../sources/jats/open-package.ts';
import type { Paragraph } from '../../sources/jats/paragraphs.ts';
import { parseLabel } from './captions/labels.ts';
import { citationsIn } from './mentions/citations.ts';
import { readPanels } from './mentions/panel-letters.ts';
import { sentenceAround } from './mentions/sentences.ts';

type Labelled = ReturnType<typeof readLabel>;

export function jatsFigures({ article, placed }: JatsPackage): { figures: FoundFigure[]; problems: Problem[] } {
  const figures: FoundFigure[] = [];
  const problems: Problem[] = article.warnings.map((message) => ({ page: null, message }));
  const noCells = (label?: string) =>
    problems.push({ page: null, message: `${nameIn(label, 'table')}: The XML gives no cells for it, only a picture.` });
  for (const { rows, caption } of article.tables) if (rows.length === 0) noCells(caption?.label);
  const labelled = article.figures.map(readLabel);
  const mentions = findMentions(article.paragraphs, labelled);
  for (const [index, figure] of labelled.entries()) {
    const { number, label, text } = figure;
    if (/^tab/i.test(label)) {
      noCells(label);
      continue;
    }
    const pictures = placed[index].filter((place) => 'page' in place);
    const faults =
      placed[index].length > 0
        ? placed[index].filter((place) => 'fault' in place)
        : [{ fault: 'The XML names no picture for it.' }];
    const { page = 1, height = 0, width = 0 } = pictures.at(0) ?? {};
    const caption = { label, text, page, box: [0, height, width, height] as Box };
    const told = { number, caption, mentions: mentions.get(figure) ?? [] };
    for (const [i, { fault }] of faults.entries()) {
      const isOrphan = i === 0 && pictures.length === 0;
      problems.push({ page: null, message: `${nameIn(label, 'figure')}: ${fault}`, ...(isOrphan && { orphan: told }) });
    }
    for (const [i, picture] of pictures.entries()) {
      const artwork = uncaptioned(picture.page, [0, 0, picture.width, picture.height]);
      if (i === 0) figures.push({ ...artwork, ...told, caption: label || text ? caption : null });
      else figures.push({ ...artwork, ...(number !== null && { partOf: number }) });
    }
  }
  return { figures, problems };
}

const nameIn = (label: string | undefined, kind: string): string =>
  label?.replace(/[\s.:|]+$/, '') || `An unnumbered ${kind}`;

/** Some publishers put the title in the label, the label in the caption, or only the number in either. */
function readLabel({ ids, label, caption }: JatsFigure) {
  const parsed = parseLabel(/^[A-Z]?\d[\d.-]*[a-z]?$/.test(label) ? `Figure ${label}` : label || caption);
  if (parsed?.kind !== 'figure')
    return { ids, number: /\d/.test(label) ? label.replace(/[\s.:]+$/, '') : null, label, text: caption };
  const text = label ? `${parsed.rest} ${caption}`.trim() : parsed.rest;
  return { ids, number: parsed.number, label: parsed.printed, text };
}

/** The wording gives ranges and letters, and the links give what the wording does not show to be a citation. */
function findMentions(paragraphs: Paragraph[], figures: Labelled[]): Map<Labelled, Mention[]> {
  const byNumber = new Map(figures.toReversed().map((figure) => [figure.number, figure]));
  const byId = new Map(figures.flatMap((figure) => figure.ids.map((id) => [id, figure])));
  const numbers = new Set(figures.flatMap(({ number }) => number ?? []));
  const mentions = new Map<Labelled, Mention[]>();
  for (const { text, links } of paragraphs) {
    const worded = citationsIn(text, { numbers }).map((it) => ({ ...it, figure: byNumber.get(it.number) }));
    const linked = links.flatMap(({ ids, start, end }) => {
      const number = /\d+/.exec(text.slice(start, end));
      const isWorded = (id: string) =>
        worded.some((it) => it.figure === byId.get(id) && it.start < end && start < it.end);
      const panels =
        number && ids.length === 1 ? readPanels(text, start + number.index + number[0].length).letters : [];
      return ids.filter((id) => !isWorded(id)).map((id) => ({ figure: byId.get(id), start, end, panels }));
    });
    for (const { figure, start, end, panels } of [...worded, ...linked].sort((a, b) => a.start - b.start)) {
      if (!figure) continue;
      const sentence = text.slice(...sentenceAround(text, start, end)).trim();
      const own = mentions.get(figure) ?? [];
      const same = own.at(-1)?.text === sentence ? own.pop() : undefined;
      own.push({ page: null, box: null, text: sentence, panels: [...new Set([...(same?.panels ?? []), ...panels])] });
      mentions.set(figure, own);
    }
  }
  return mentions;
}
