import { sum } from '../../../core/collections.ts';
import type { Point, Quad } from '../../../core/geometry.ts';
import type { RunWord, TextRun } from '../content/content.ts';
import { overlaid, type Placed } from './overlays.ts';
import { spell, type Piece } from './raised.ts';
import { settled } from './twins.ts';

/** In ems. */
const GAPS = {
  /** The narrowest space between words; kerning stays under it. */
  word: 0.13,
  /** A condensed type in a tight line may go down to this, but then all its spaces do. */
  tightWord: 0.08,
  /** Glyphs that overlap by more may make one character. */
  kern: 0.1,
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
  pieces: Piece[];
  start: number;
  end: number;
  top: number;
  bottom: number;
}

interface Word extends Span {
  /** In ems, to the word before. */
  gap: number;
  /** Whether that could be kerning. */
  isDoubtful: boolean;
}

interface Tally {
  pen: Pen;
  count: number;
}

interface Draft {
  pen: Pen;
  words: Word[];
  /** Of the largest glyph so far. */
  baseline: number;
  size: number;
  /** How many glyphs each wrote, in turn. */
  pens: Tally[];
  last: Placed;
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
    const { direction } = pen;
    const start = x * direction[0] + y * direction[1];
    const baseline = y * direction[0] - x * direction[1];
    if (text === ' ') {
      this.#spaceAt = start;
      return;
    }
    if (this.#draft && !continues(this.#draft, start, baseline, pen)) this.flush();
    const draft = (this.#draft ??= newDraft(pen, baseline));
    let word = draft.words.at(-1);
    const end = start + advance;

    const { last } = draft;
    if (word && (start < last.end - GAPS.kern * pen.size || last.end - last.start < GAPS.kern * pen.size)) {
      // False bold is one glyph painted twice.
      if (text === last.text && start < last.end && Math.abs(start - last.start) < 0.1 * pen.size) return;
      const whole = overlaid(last, { text, start, end }, pen.size);
      if (whole) {
        const piece = word.pieces[word.pieces.length - 1];
        piece.text = piece.text.slice(0, -last.text.length);
        // An accent is raised over a capital, and the letter is on the line.
        addPiece(word, (last.text = whole), Math.max(piece.baseline, baseline), Math.max(piece.size, pen.size));
        word.end = last.end = Math.max(word.end, end);
        return;
      }
    }
    const gap = word ? (start - word.end) / Math.max(pen.size, draft.size) : Infinity;
    // A space glyph that is kerned away to nothing parts no words.
    const isApart = gap > (this.#spaceAt === null ? GAPS.tightWord : GAPS.word / 3);
    if (!word || (isApart && !isExponentAfterSign(draft, text, pen))) {
      const isDoubtful = this.#spaceAt === null && gap <= GAPS.word;
      draft.words.push((word = { pieces: [], start, end, top: Infinity, bottom: -Infinity, gap, isDoubtful }));
    }
    addPiece(word, text, baseline, pen.size);
    word.end = Math.max(word.end, end);
    word.top = Math.min(word.top, baseline - ASCENT * pen.size);
    word.bottom = Math.max(word.bottom, baseline + DESCENT * pen.size);
    if (pen.size > draft.size) Object.assign(draft, { size: pen.size, baseline });
    const { pens } = draft;
    if (pens.at(-1)?.pen === pen) pens[pens.length - 1].count++;
    else pens.push({ pen, count: 1 });
    last.text = text;
    last.start = start;
    last.end = end;
    this.#spaceAt = null;
  }

  flush(): void {
    if (this.#draft) this.#onRun(finish(this.#draft));
    this.#draft = null;
  }
}

/** Some typesetters space a minus sign even in an exponent. */
function isExponentAfterSign({ words, last, size }: Draft, text: string, pen: Pen): boolean {
  if (pen.size > 0.9 * size || !/^[−–]\d$/.test(last.text + text)) return false;
  return words.at(-1)?.pieces.at(-1)?.size === pen.size;
}

function addPiece({ pieces }: Span, text: string, baseline: number, size: number): void {
  const piece = pieces[pieces.length - 1] as Piece | undefined;
  if (piece?.size === size && Math.abs(piece.baseline - baseline) < 0.01 * size) piece.text += text;
  else pieces.push({ text, baseline, size });
}

function newDraft(pen: Pen, baseline: number): Draft {
  return { pen, words: [], baseline, size: pen.size, pens: [], last: { text: '', start: 0, end: 0 } };
}

function continues(draft: Draft, start: number, baseline: number, pen: Pen): boolean {
  const size = Math.max(draft.size, pen.size);
  const gap = start - draft.words[draft.words.length - 1].end;
  const { direction } = draft.pen;
  return (
    pen.visible === draft.pen.visible &&
    direction[0] * pen.direction[0] + direction[1] * pen.direction[1] > 0.9999 &&
    gap < GAPS.run * Math.min(size, 1.5 * Math.min(draft.size, pen.size)) &&
    gap > -GAPS.back * size &&
    Math.abs(baseline - draft.baseline) < GAPS.rise * size &&
    size < 2.5 * Math.min(draft.size, pen.size)
  );
}

/** A narrow gap is a space where most gaps of its run are just as wide, and part whole words. Any other is closed. */
function withDoubtsSettled(words: Word[], glyphs: number): Span[] {
  if (!words.some(({ isDoubtful }) => isDoubtful)) return words;
  const isSpace = (gap: number): boolean =>
    glyphs > 3 * words.length &&
    words.filter((word) => Math.abs(word.gap - gap) < 0.01).length > Math.max(3, words.length / 2);
  const kept: Span[] = [];
  for (const word of words) {
    const last = kept.at(-1);
    if (last && word.isDoubtful && !isSpace(word.gap)) {
      for (const { text, baseline, size } of word.pieces) addPiece(last, text, baseline, size);
      last.end = Math.max(last.end, word.end);
      last.top = Math.min(last.top, word.top);
      last.bottom = Math.max(last.bottom, word.bottom);
    } else kept.push(word);
  }
  return kept;
}

function quadOf({ start, end, top, bottom }: Omit<Span, 'pieces'>, direction: Point): Quad {
  const place = (along: number, down: number): Point => [
    along * direction[0] - down * direction[1],
    along * direction[1] + down * direction[0],
  ];
  return [place(start, top), place(end, top), place(end, bottom), place(start, bottom)];
}

/** Few words are ever asked for their corners, which would be most of a page's memory. */
class PlacedWord implements RunWord {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly top: number;
  readonly bottom: number;
  readonly #direction: Point;

  constructor(text: string, span: Span, direction: Point) {
    this.text = text;
    this.start = span.start;
    this.end = span.end;
    this.top = span.top;
    this.bottom = span.bottom;
    this.#direction = direction;
  }

  get quad(): Quad {
    return quadOf(this, this.#direction);
  }
}

function finish({ pen, words: parted, pens }: Draft): TextRun {
  const words = withDoubtsSettled(
    parted,
    sum(pens, ({ count }) => count),
  );
  const { direction } = pen;
  const { font, size } = commonestPen(pens);
  const texts = settled(spell(words.map(({ pieces }) => pieces)));
  const whole = { start: words[0].start, end: words[words.length - 1].end, top: Infinity, bottom: -Infinity };
  for (const { top, bottom } of words) {
    whole.top = Math.min(whole.top, top);
    whole.bottom = Math.max(whole.bottom, bottom);
  }
  return {
    words: words.map((word, i) => new PlacedWord(texts[i], word, direction)).filter(({ text }) => text),
    quad: quadOf(whole, direction),
    angle: ((Math.atan2(direction[1], direction[0]) * 180) / Math.PI + 360) % 360,
    font,
    size,
    firstFont: pen.font,
    visible: pen.visible,
  };
}

function commonestPen(pens: Tally[]): Pen {
  const tallies: Tally[] = [];
  for (const { pen, count } of pens) {
    const same = tallies.find((tally) => tally.pen.font === pen.font && Math.abs(tally.pen.size - pen.size) < 0.05);
    if (same) same.count += count;
    else tallies.push({ pen, count });
  }
  return tallies.reduce((best, tally) => (tally.count > best.count ? tally : best)).pen;
}
