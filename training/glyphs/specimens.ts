/** The outlines that font files hold for each class. */
import fontkit, { type Font, type Glyph } from '@pdf-lib/fontkit';
import { readFileSync } from 'node:fs';
import { CLASSES, classOf, LIGATURES, UNKNOWN, VARIANTS } from '../../src/sources/pdf/text/glyphs/alphabet.ts';
import { inSymbol } from '../../src/sources/pdf/text/glyphs/encodings.ts';
import { contoursOf, STEP, transformed, type Outline } from '../../src/sources/pdf/text/glyphs/outline.ts';

export interface Specimen {
  text: string;
  /** Read when first drawn from, since most never are. */
  outline: () => Outline;
}

const STEPS: Record<string, number> = {
  moveTo: STEP.move,
  lineTo: STEP.line,
  bezierCurveTo: STEP.cubic,
  quadraticCurveTo: STEP.quadratic,
  closePath: STEP.close,
};

/** Shapes like none of the classes: other scripts, rarer signs, and pictures. */
const OTHERS = [
  ...'БДЖИЙЛЦЧШЩЪЫЭЮЯжлцчщъыэюяאבגדהלםש⎛⎝⎞⎠⎡⎣⎤⎦⎧⎩⎫⎭≔☯⚥ℵ℘ℜℑ∠∴∮⊄∉⊇⊞⊠⋈⇑⇓↩↻♠♣♥♪☎☺☞☀✂✈✎✠❀❖❦➢➲①②③⑤❶❷❹❽❿➊➓⓿⓫⓭✪✇☢☣⚙☻◙♞⌘⌂あかさのを日本図表細胞',
];
/** Where Unicode's italic, bold and bold italic alphabets for mathematics lie. */
const MATHS_ALPHABETS = [
  [0x1d434, 0x1d49b],
  [0x1d6c2, 0x1d755],
  [0x1d770, 0x1d7c9],
];
/** The capitals whose small forms are not simply the lower case. */
const SMALL_CAPITALS = 'ABDEFGHJKLMNPQRTY';

export function specimensOf(path: string): Specimen[] {
  const font = fontkit.create(readFileSync(path));
  const specimens: Specimen[] = [];
  const add = (text: string, glyph: Glyph | undefined): void => {
    if (glyph?.id) specimens.push({ text, outline: once(() => outlineOf(glyph, font)) });
  };
  const glyphOf = (character: string): Glyph => font.glyphForCodePoint(character.codePointAt(0) ?? 0);
  const addAs = (character: string, code: number): void => {
    const index = classOf(character);
    if (index !== undefined) add(CLASSES[index], font.glyphForCodePoint(code));
  };

  if (font.postscriptName === 'StandardSymbolsPS') {
    for (let code = 33; code < 256; code++) addAs(inSymbol(code) ?? '', code);
    return specimens;
  }
  for (const text of CLASSES.filter((text) => text.length === 1 && text !== UNKNOWN)) {
    for (const character of [text, ...(VARIANTS[text] ?? '')]) add(text, glyphOf(character));
  }
  for (const [first, last] of MATHS_ALPHABETS) {
    for (let code = first; code <= last; code++) addAs(String.fromCodePoint(code).normalize('NFKC'), code);
  }
  for (const character of OTHERS) add(UNKNOWN, glyphOf(character));
  for (const digit of '₀₁₂₃₄₅₆₇₈₉') if (font.hasGlyphForCodePoint(0x2084)) add(digit.normalize('NFKC'), glyphOf(digit));

  const substitute = (text: string, feature: string): Glyph | undefined => {
    if (!font.availableFeatures.includes(feature as never)) return undefined;
    const { glyphs } = font.layout(text, [feature] as never);
    return glyphs.length === 1 && glyphs[0].id !== glyphOf(text).id ? glyphs[0] : undefined;
  };
  for (const text of LIGATURES) add(text, substitute(text, 'liga') ?? substitute(text, 'dlig'));
  for (const form of 'ﬀﬁﬂﬃﬄ') add(form.normalize('NFKC'), glyphOf(form));
  for (const digit of '0123456789') add(digit, substitute(digit, 'onum'));
  for (const letter of SMALL_CAPITALS) add(letter, substitute(letter.toLowerCase(), 'smcp'));
  return specimens;
}

function outlineOf(glyph: Glyph, { unitsPerEm }: Font): Outline {
  const { commands } = glyph.path as unknown as { commands: { command: string; args: number[] }[] };
  const path = commands.flatMap(({ command, args }) => [STEPS[command], ...args]);
  return {
    contours: transformed(contoursOf(path), [1 / unitsPerEm, 0, 0, 1 / unitsPerEm, 0, 0]),
    advance: glyph.advanceWidth / unitsPerEm,
  };
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
