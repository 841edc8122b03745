/** The recogniser reads "10³" as "103", and small type badly. So raised ink is cut out, enlarged and read by itself. */
import { centre, distance, height, invert, mapPoint, union, width, type Box } from '../../../core/geometry.ts';
import type { Network } from '../../../core/network.ts';
import type { Pixels } from '../../../core/pixels.ts';
import { quantile } from '../../../core/statistics.ts';
import { fromSuperscript, toSuperscript } from '../../../core/superscripts.ts';
import type { TextLine, Word } from '../../../record/schema.ts';
import { bandOfQuad, type Band } from '../band.ts';
import { decode } from './decode.ts';
import { cutLine, type LineImage } from './line-image.ts';
import { raisedInk, type RaisedInk } from './raised-ink.ts';
import { LAYOUT, recogniseImages } from './recognise.ts';

/** An exponent, a mass number or a charge. */
const RAISABLE = /^(?:-?\d{1,3}|\d?[-+])$/;
/** What a superscript makes the recogniser read. */
const HINT = /\S[-+\d*°"']|\d\S/u;
/** Of numbers, only 2 and 10 are raised to powers. */
const PLAIN_NUMBER = /^-?(?!10|2[^.,])[\d.,]+%?$/;
const DESCENDER = /[gjpqyβγζηµρφχψ()[\]]/u;
const LEAST_CONFIDENCE = 0.4;
/** Letters in a superscript stay plain, so reading them apart is worth it only when it is the surer way. */
const SURE_LETTERS = 0.8;
/** In heights of a tick's label. */
const AXIS_REACH = 16;

export async function withSuperscripts(pixels: Pixels, lines: TextLine[], recogniser: Network): Promise<TextLine[]> {
  const read = lines.filter(({ source }) => source === 'ocr');
  const suspects = read.flatMap((line) =>
    line.words.flatMap((word) => {
      if (!HINT.test(word.text) || PLAIN_NUMBER.test(word.text)) return [];
      const image = cutLine(pixels, bandOfQuad(word.quad), LAYOUT);
      const raised = raisedInk(image, DESCENDER.test(word.text));
      return raised
        ? [{ word, image, raised, box: union([raised.box, raised.minus].filter((box) => box !== null)) }]
        : [];
    }),
  );
  if (suspects.length === 0) return lines;

  const cuts = suspects.map(({ word, image, raised, box }) => {
    const [own, step] = [raised.box ?? box, bandOfQuad(word.quad).height / LAYOUT.inkHeight];
    return {
      ...bandOfQuad(word.quad),
      centre: mapPoint(image.toPicture, centre(own)),
      length: step * width(own),
      height: step * (height(own) + 1),
    };
  });
  const views = await recogniseImages(
    [...suspects.map(({ image, box }) => erased(image, box)), ...cuts.map((cut) => alone(pixels, cut))],
    recogniser,
  );
  const texts = new Map<Word, string>();
  suspects.forEach(({ word, image, raised, box }, i) => {
    const [base, small] = [decode([views[i]]), decode([views[suspects.length + i]])];
    if (!base) return;
    const isBefore = ({ quad }: Word) => mapPoint(invert(image.toPicture), bandOfQuad(quad).centre)[0] < centre(box)[0];
    const [before, after] = [true, false].map((side) =>
      base.words
        .filter((it) => isBefore(it) === side)
        .map(({ text }) => text)
        .join(''),
    );
    const ends = baseOf(word.text, before, after);
    const text = ends && joined(word.text, ends, raised, small);
    if (text) texts.set(word, text);
  });
  completeAxes(
    read.flatMap(({ words }) => words),
    texts,
  );
  return lines.map((line) => {
    if (!line.words.some((word) => texts.has(word))) return line;
    const words = line.words.map((word) => ({ ...word, text: texts.get(word) ?? word.text }));
    return { ...line, words, text: words.map(({ text }) => text).join(' ') };
  });
}

function withGround(image: LineImage, isGround: (x: number, y: number) => boolean): LineImage {
  const ground = quantile(image.values, 0.3);
  return {
    ...image,
    values: image.values.map((value, i) => (isGround(i % image.width, Math.floor(i / image.width)) ? ground : value)),
  };
}

const erased = (image: LineImage, box: Box): LineImage =>
  withGround(image, (x, y) => x >= box[0] - 0.5 && x < box[2] + 1 && y < box[3] + 2);

function alone(pixels: Pixels, band: Band): LineImage {
  const image = cutLine(pixels, band, LAYOUT);
  return withGround(image, (x) => x < LAYOUT.endMargin - 1 || x > image.width - LAYOUT.endMargin);
}

/** In line with powers of ten, a blurred "10-3" or "103" is one too if it stands where that power would. */
function completeAxes(words: Word[], texts: Map<Word, string>): void {
  const exponentOf = (text: string) => Number(fromSuperscript(text.slice(2)).replace('−', '-').replace('°', '0'));
  const powers = [...texts].flatMap(([word, text]) =>
    /^10[⁰¹²³⁴-⁻]+$/u.test(text) ? { at: bandOfQuad(word.quad).centre, exponent: exponentOf(text) } : [],
  );
  for (const word of words.filter((it) => !texts.has(it) && /^10(?:-\d\d?|\d|°)$/.test(it.text))) {
    const [{ centre: own, height: size }, exponent] = [bandOfQuad(word.quad), exponentOf(word.text)];
    const fits = (axis: number) => {
      const inLine = powers.filter(
        ({ at }) => Math.abs(at[1 - axis] - own[1 - axis]) < 0.6 * size && distance(own, at) < AXIS_REACH * size,
      );
      // Two neighbours give the axis's step, and with it the place of this power.
      const foretell = (a: (typeof powers)[0], b: (typeof powers)[0]) =>
        a.at[axis] + ((exponent - a.exponent) * (b.at[axis] - a.at[axis])) / (b.exponent - a.exponent);
      return inLine.some((a) => inLine.some((b) => Math.abs(foretell(a, b) - own[axis]) < 0.6 * size));
    };
    if (fits(0) || fits(1)) texts.set(word, `10${toSuperscript(String(exponent))}`);
  }
}

/** The first reading's start and end that stand on the baseline. Null where the reading without the raised ink disagrees. */
function baseOf(first: string, before: string, after: string): [start: string, end: string] | null {
  // Without a gap, a closing bracket is run into what stands before it.
  const closing = after === '' && !first.startsWith(before) ? (/[)\],;.]*$/.exec(before)?.[0] ?? '') : '';
  const [start, end] = [before.slice(0, before.length - closing.length), closing + after];
  return first.startsWith(start) && first.endsWith(end) && start + end !== '' ? [start, end] : null;
}

function joined(
  first: string,
  [start, end]: [string, string],
  { box, minus }: RaisedInk,
  small: TextLine | null,
): string | null {
  const seen = first.slice(start.length, first.length - end.length);
  const read = small && small.confidence >= LEAST_CONFIDENCE ? small.text.replaceAll(' ', '') : '';
  if (/\p{L}/u.test(read) && read.length > 1) {
    return read.length === seen.length && small!.confidence >= SURE_LETTERS ? start + read + end : null;
  }
  const isPower = /(?<![\d.])10$/.test(start);
  const asDigits = (text: string) => (isPower ? text.replace(/[Oo°]/g, '0').replace(/[Il|]/g, '1') : text);
  // A small plus is read as a star, which follows a number but hardly a name.
  const isPlus = seen === '+' || (seen === '*' && (read === '+' || (/\p{Lu}.*\w$/u.test(start) && read !== '*')));
  const readings = [read, seen.replace(/^-/, '')].map((text) => (minus ? '-' : '') + asDigits(text));
  const exponent = (box === null ? ['-'] : isPlus ? ['+'] : readings).find(
    (text) => RAISABLE.test(text) && Math.abs(text.length - seen.length) <= 1,
  );
  // A mass number stands before its element. Anything else ends its word.
  const isMassNumber = /(?:^|[-([])$/.test(start) && /^\p{Lu}/u.test(end) && /^\d+$/.test(exponent ?? '');
  const hasBase = isPower || start === '2' || /\p{L}\d*\)?$/u.test(start);
  const isRepeat = seen === '' && start.endsWith(exponent ?? '');
  return exponent && !isRepeat && (isMassNumber || (hasBase && !/^[\p{L}\d]/u.test(end)))
    ? start + toSuperscript(exponent) + end
    : null;
}
