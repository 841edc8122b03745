import type { Point, Quad } from '../../../core/geometry.ts';
import type { TextRun } from '../content/content.ts';
import { accented } from './glyph-text.ts';

/** In ems. */
const GAPS = {
  /** The narrowest space between words; kerning stays under it. */
  word: 0.13,
  /** A wider gap ends the run. */
  run: 0.95,
  /** How far a glyph may step back, as a subscript does under a superscript. */
  back: 0.9,
  /** How far off the baseline a superscript or subscript may stand. */
  rise: 0.6,
};
const ASCENT = 0.76;
const DESCENT = 0.22;

/** What the glyphs of one text operator share. */
export interface Pen {
  /** The reading direction, of unit length. */
  direction: Point;
  font: string;
  size: number;
  visible: boolean;
}

/** Positions are measured along the reading direction (`start`, `end`) and down across it (`top`, `bottom`). */
interface Span {
  text: string;
  start: number;
  end: number;
  top: number;
  bottom: number;
}

interface Draft {
  pen: Pen;
  words: Span[];
  /** Of the largest glyph so far. */
  baseline: number;
  size: number;
  glyphCounts: Map<Pen, number>;
  lastStart: number;
  lastText: string;
}

/** Gathers glyphs, in the order in which they are painted, into words and runs. */
export class RunBuilder {
  readonly #onRun: (run: TextRun) => void;
  #draft: Draft | null = null;
  #spaceAt: number | null = null;

  constructor(onRun: (run: TextRun) => void) {
    this.#onRun = onRun;
  }

  add(text: string, x: number, y: number, advance: number, pen: Pen): void {
    const [dx, dy] = pen.direction;
    const [start, baseline] = [x * dx + y * dy, y * dx - x * dy];
    if (text === ' ') {
      this.#spaceAt = start;
      return;
    }
    if (this.#draft && !continues(this.#draft, start, baseline, pen)) this.flush();
    const draft = (this.#draft ??= newDraft(pen, baseline));
    let word = draft.words.at(-1);
    const end = start + advance;

    if (word && start < (draft.lastStart + word.end) / 2) {
      // False bold is one glyph painted twice, and TeX paints an accent and its letter apart.
      if (text === draft.lastText && Math.abs(start - draft.lastStart) < 0.1 * pen.size) return;
      const letter = accented(draft.lastText, text);
      if (letter) {
        word.text = word.text.slice(0, -draft.lastText.length) + letter;
        word.end = Math.max(word.end, end);
        return;
      }
    }
    // A space glyph that is kerned away to nothing parts no words.
    const gap = (this.#spaceAt === null ? GAPS.word : GAPS.word / 3) * Math.max(pen.size, draft.size);
    if (!word || start - word.end > gap) {
      draft.words.push((word = { text: '', start, end, top: Infinity, bottom: -Infinity }));
    }
    word.text += text;
    word.end = Math.max(word.end, end);
    word.top = Math.min(word.top, baseline - ASCENT * pen.size);
    word.bottom = Math.max(word.bottom, baseline + DESCENT * pen.size);
    if (pen.size > draft.size) [draft.size, draft.baseline] = [pen.size, baseline];
    draft.glyphCounts.set(pen, (draft.glyphCounts.get(pen) ?? 0) + 1);
    [draft.lastStart, draft.lastText, this.#spaceAt] = [start, text, null];
  }

  flush(): void {
    if (this.#draft) this.#onRun(finish(this.#draft));
    this.#draft = null;
  }
}

function newDraft(pen: Pen, baseline: number): Draft {
  return { pen, words: [], baseline, size: pen.size, glyphCounts: new Map(), lastStart: 0, lastText: '' };
}

function continues(draft: Draft, start: number, baseline: number, pen: Pen): boolean {
  const size = Math.max(draft.size, pen.size);
  const gap = start - draft.words[draft.words.length - 1].end;
  const [dx, dy] = draft.pen.direction;
  return (
    pen.visible === draft.pen.visible &&
    dx * pen.direction[0] + dy * pen.direction[1] > 0.9999 &&
    gap < GAPS.run * Math.min(size, 1.5 * Math.min(draft.size, pen.size)) &&
    gap > -GAPS.back * size &&
    Math.abs(baseline - draft.baseline) < GAPS.rise * size &&
    size < 2.5 * Math.min(draft.size, pen.size)
  );
}

function finish({ pen, words, glyphCounts }: Draft): TextRun {
  const [dx, dy] = pen.direction;
  const place = (along: number, down: number): Point => [along * dx - down * dy, along * dy + down * dx];
  const quadOf = ({ start, end, top, bottom }: Omit<Span, 'text'>): Quad => [
    place(start, top),
    place(end, top),
    place(end, bottom),
    place(start, bottom),
  ];
  const { font, size } = commonestPen(glyphCounts);
  return {
    words: words.filter(({ text }) => text).map((word) => ({ text: word.text, quad: quadOf(word) })),
    quad: quadOf({
      start: words[0].start,
      end: words[words.length - 1].end,
      top: Math.min(...words.map(({ top }) => top)),
      bottom: Math.max(...words.map(({ bottom }) => bottom)),
    }),
    angle: ((Math.atan2(dy, dx) * 180) / Math.PI + 360) % 360,
    font,
    size,
    firstFont: pen.font,
    visible: pen.visible,
  };
}

function commonestPen(glyphCounts: Map<Pen, number>): Pen {
  const tallies: { pen: Pen; count: number }[] = [];
  for (const [pen, count] of glyphCounts) {
    const same = tallies.find((tally) => tally.pen.font === pen.font && Math.abs(tally.pen.size - pen.size) < 0.05);
    if (same) same.count += count;
    else tallies.push({ pen, count });
  }
  return tallies.reduce((best, tally) => (tally.count > best.count ? tally : best)).pen;
}
