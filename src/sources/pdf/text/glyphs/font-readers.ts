/** Gives the glyphs in a page's operators their text. The parser runs in this thread, so its own fonts are at hand. */
import {
  Font,
  getGlyphsUnicode,
  IdentityToUnicodeMap,
  lookupCmap,
  type ParsedFont,
  type ParsedGlyph,
} from '../../parser/internals.ts';
import type { Classifier } from './classifier.ts';
import { FontReading, printable, type DeclaredFont } from './font-reading.ts';
import { contoursOf, type Outline } from './outline.ts';
import { advanceOf, drawnOutline, type3Frame } from './type3.ts';

export interface FontReader {
  /** The height of its letters at size 1, which a Type 3 font is free to choose. */
  em: number;
  textOf(glyph: ParsedGlyph): string;
  /** At size 1, for a font whose own widths are no use. */
  widthOf?(glyph: ParsedGlyph): number;
}

/** Gives the reader for a glyph's font. Some Type 3 fonts are drawn upside down, and the page then mirrors them. */
export type FontReaders = (glyph: ParsedGlyph, isMirrored: boolean) => FontReader;

/** For text that is not painted, such as a scan's, and for a font that failed to load. */
export const AS_DECLARED: FontReader = { em: 1, textOf: ({ unicode }) => printable(unicode) ?? '' };

/** A symbol, so that it is left behind when a glyph is copied. */
const FONT = Symbol('font');
type OwnedGlyph = ParsedGlyph & { [FONT]?: ParsedFont };

const { _charToGlyph } = Font.prototype;
Font.prototype._charToGlyph = function (code, isSpace) {
  const glyph: OwnedGlyph = _charToGlyph.call(this, code, isSpace);
  glyph[FONT] = this;
  return glyph;
};

// Of a font's extra properties, which are copied to the renderer, only its name is read there.
const { exportData } = Font.prototype;
Font.prototype.exportData = function () {
  return { ...exportData.call(this), extra: { name: this.name } };
};

export function fontReaders(classify: Classifier): FontReaders {
  const readers = new WeakMap<ParsedFont, FontReader>();
  return ({ [FONT]: font }: OwnedGlyph, isMirrored) => {
    if (!font) return AS_DECLARED;
    let reader = readers.get(font);
    if (!reader) {
      const frame = font.charProcOperatorList && type3Frame(font, isMirrored);
      const outline = frame
        ? (code: number) => drawnOutline(font, code, frame)
        : (code: number) => embeddedOutline(font, code);
      const reading = new FontReading({ ...declarationsOf(font), outline }, classify);
      reader = { em: frame?.em ?? 1, textOf: (glyph) => reading.textOf(glyph.originalCharCode) };
      if (frame?.hasWidths === false)
        reader.widthOf = (glyph) => frame.em * (outline(glyph.originalCharCode)?.advance ?? 0);
      readers.set(font, reader);
    }
    return reader;
  };
}

function declarationsOf(font: ParsedFont): Omit<DeclaredFont, 'outline'> {
  const { toUnicode } = font;
  const declared = new Map<number, string>();
  if (!(toUnicode instanceof IdentityToUnicodeMap)) {
    toUnicode.forEach((code) => {
      const text = toUnicode.get(code);
      declared.set(code, typeof text === 'number' ? String.fromCharCode(text) : text);
    });
  }
  return {
    name: font.name,
    hasByteCodes: !font.composite,
    declared,
    named(code) {
      const unicode = getGlyphsUnicode()[font.differences.get(code) ?? font.defaultEncoding[code]];
      return unicode === undefined ? undefined : String.fromCharCode(unicode);
    },
  };
}

/** Null if the font is not in the file, lacks the glyph or is broken. */
function embeddedOutline(font: ParsedFont, code: number): Outline | null {
  const { fontChar, accent, isInFont } = font._charToGlyph(code);
  if (!font.data || accent) return null;
  const advance = advanceOf(font, code);
  // Subsets leave out the space.
  if (!isInFont) return { contours: [], advance };
  try {
    const { renderer } = font;
    const { glyphId } = lookupCmap(renderer.cmap, fontChar);
    const [missing, program] = [renderer.glyphs[0], renderer.glyphs[glyphId]];
    // pdf.js draws a missing glyph with the first, or with a copy of it.
    const isMissing = missing.length === program.length && missing.every((byte, i) => byte === program[i]);
    const contours = contoursOf(renderer.compileGlyph(program, glyphId));
    return isMissing && contours.length ? null : { contours, advance };
  } catch {
    return null;
  }
}
