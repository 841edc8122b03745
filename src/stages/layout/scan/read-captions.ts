/** Reading is slow, so only the starts of paragraphs are tried, and only captions are read in full. */
import { area, gapBetween, grow, shareInside, width, type Box } from '../../../core/geometry.ts';
import { cluster } from '../page/boxes.ts';
import { findCaptions } from '../captions/captions.ts';
import { parseLabel, type Label } from '../captions/labels.ts';
import type { Line, Sheet } from '../page/sheet.ts';
import { bodyStyleOf, emsWide, neighbour, pitchOf, PROSE_WIDTH, sameSize } from '../page/typography.ts';

/** In ems, the least and the most that a label takes. */
const LABEL = { least: 2, most: 9 };
/** In points: how far from artwork a short caption may stand, and the least artwork. */
const NEAR = 90;
const MIN_ART = { area: 900, rule: 100 };

/** Fills in the text of the sheet's captions, and tells which kinds there are. */
export async function readCaptions(sheet: Sheet, read: (box: Box) => Promise<string>): Promise<Set<Label['kind']>> {
  const body = bodyStyleOf([sheet]);
  const art = cluster(sheet.marks, 10).filter(({ box }) => area(box) > MIN_ART.area || width(box) > MIN_ART.rule);
  const pictures = sheet.marks.filter(({ kind }) => kind === 'picture');
  const isByArtwork = (line: Line): boolean => art.some(({ box }) => gapBetween(box, line.box) < NEAR);
  const mayOpenCaption = (line: Line): boolean => {
    const above = neighbour(line, sheet.lines, -1);
    const isInParagraph =
      above && emsWide(above) > PROSE_WIDTH && sameSize(above, line) && pitchOf(above, line) < 1.15 * body.pitch;
    const isInPicture =
      emsWide(line) < PROSE_WIDTH && pictures.some(({ box }) => shareInside(line.box, grow(box, -2)) > 0.5);
    return (
      emsWide(line) > LABEL.least &&
      !isInParagraph &&
      !isInPicture &&
      (emsWide(line) > PROSE_WIDTH || isByArtwork(line))
    );
  };

  for (const line of sheet.lines) {
    line.text = mendLabel(line.text);
    // A text layer garbles labels too, so beside artwork the pixels get the last word.
    if ((!line.text || (isByArtwork(line) && !parseLabel(line.text))) && mayOpenCaption(line)) {
      const [x0, y0, x1, y1] = line.box;
      const end = Math.min(x1, x0 + LABEL.most * line.size);
      const start = mendLabel(await read([x0, y0, end, y1]));
      const label = parseLabel(start);
      if (label)
        line.text = end === x1 || label.kind === 'table' ? start : betterOf(mendLabel(await read(line.box)), start);
    }
  }

  // Where a caption ends depends on its words, so it is gathered anew until all of it has been read.
  const tried = new Set<Line>();
  for (;;) {
    const captions = findCaptions(sheet, body);
    const unread = captions
      .filter(({ label }) => label.kind === 'figure')
      .flatMap(({ lines }) => lines)
      .filter((line) => !line.text && !tried.has(line));
    if (!unread.length) return new Set(captions.map(({ label }) => label.kind));
    for (const line of unread) {
      tried.add(line);
      line.text = await read(line.box);
    }
  }
}

const betterOf = (whole: string, start: string): string =>
  parseLabel(whole) ? whole : start + whole.slice(start.length);

/** OCR confuses 1 with I and l, misreads small capitals, and takes a full stop for a comma. */
function mendLabel(text: string): string {
  return text
    .replace(/^Table ?[^\w\s]{1,2} ?(?=\w)/i, 'Table ')
    .replace(/^[^\p{L}]{0,2}F[i1lrt]?[gcs](?:[uv]re|[uv]r[a-z])(?!\p{L})/iu, (word) =>
      /^figur/i.test(word) ? word : 'Figure',
    )
    .replace(/^F[i1lr][gc][.,] ?(?=[\dIl|])/i, (word) => (/^fig\./i.test(word) ? word : 'Fig. '))
    .replace(/^((?:fig(?:ure|\.)?|table)[ -]?)[Il|!\]](?![\p{L}])/iu, '$11')
    .replace(/^(fig(?:ure|\.)?[ -]?\d+),(?= \p{Lu})/iu, '$1.');
}
