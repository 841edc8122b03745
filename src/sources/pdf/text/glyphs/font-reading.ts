/** Decides what each glyph of a font is, and looks at the shapes of only those that could be other than they claim. */
import { tally } from '../../../../core/collections.ts';
import { classOf, UNKNOWN } from './alphabet.ts';
import type { Classifier } from './classifier.ts';
import { inSymbol, inTex, inTrueTypeOrder } from './encodings.ts';
import { belies, identify, isSmallCapital } from './identify.ts';
import type { Outline } from './outline.ts';

/** A font as the file gives it. Its glyphs go by their codes. */
export interface DeclaredFont {
  name: string;
  /** Whether its codes are single bytes, which may follow a known encoding. Others only number its glyphs. */
  hasByteCodes: boolean;
  /** The text that it maps each code to. */
  declared: Map<number, string>;
  /** The character that the glyph's name stands for. */
  named(code: number): string | undefined;
  outline(code: number): Outline | null;
}

/** What a font of ordinary text is taken at its word for. */
const EVERYDAY = /^(?:[A-Za-z\d.,:;()[\]/%&'?*+=–—‘’“”äéöü\u0370-\u03ff−-]|f[fil]+)$/;
/** TeX's font for formulas has true letters, and other signs in these places. Unlike a text font it has no comma in its own. */
const MOVED_IN_FORMULAS = /[:;=[\]‘]/;
/** Beside the classes, what the codes of a font without Unicode get taken for. */
const MISTAKEN = /^[\u0100-\u017f‚˛ƒ¦]$/;
/** Letters that a Greek or symbol font cannot have in their places, the commonest first. */
const TELLING = [...'ermdlhgfbRDGLFSC'];
const PROBES = 2;
/** How many glyphs are looked at to catch a font lying. */
const WITNESSES = 12;
/** Word writes a symbol font's codes into the private use area, from here on. */
const PRIVATE_USE = 0xf000;
/** The first half of each of Unicode's letters for formulas, which some programs lose. */
const MATHS_LETTERS = { first: 0xd400, last: 0xd7ff, plane: 0x10000 };

export class FontReading {
  readonly #font: DeclaredFont;
  readonly #classify: Classifier;
  readonly #texts = new Map<number, string>();
  readonly #scores = new Map<number, Float32Array | 'blank' | null>();
  #isTrusted?: (code: number, claim: string) => boolean;

  constructor(font: DeclaredFont, classify: Classifier) {
    this.#font = font;
    this.#classify = classify;
  }

  /** Depends on the font alone, and not on which of its glyphs were asked for before. */
  textOf(code: number): string {
    let text = this.#texts.get(code);
    if (text === undefined) this.#texts.set(code, (text = this.#read(code)));
    return text;
  }

  #read(code: number): string {
    const font = this.#font;
    const declared = font.declared.get(code);
    const claim = printable(declared);
    if (claim !== undefined) {
      if (classOf(claim) === undefined && !MISTAKEN.test(claim)) return this.#unshortened(code, claim);
      if (EVERYDAY.test(claim) && (this.#isTrusted ??= this.#trust())(code, claim)) return claim;
    }
    const scores = this.#scoresOf(code);
    if (scores === 'blank') return claim ?? (font.outline(code)?.advance ? ' ' : '');

    const place = declared ? declared.charCodeAt(0) % PRIVATE_USE : font.hasByteCodes ? code : -1;
    const plain = place >= 32 && place < 256 ? printable(String.fromCharCode(place)) : undefined;
    if (!scores) {
      if (/\s/.test(String.fromCharCode(place))) return ' ';
      const isSymbol = /^(\w{6}\+)?Symbol/i.test(font.name) && (!claim || place < 128);
      return (isSymbol ? inSymbol(place) : undefined) ?? claim ?? (declared ? undefined : plain) ?? UNKNOWN;
    }
    const hints = [font.named(code), inSymbol(place), ...(claim ? [] : [plain, ...inTex(place)])];
    if (!declared && !font.hasByteCodes) hints.push(inTrueTypeOrder(code));
    return identify({ scores, claim, hints }, () => this.#lies());
  }

  /** What looks like Korean may be a formula's letter. */
  #unshortened(code: number, claim: string): string {
    const unit = claim.charCodeAt(0);
    if (!(unit >= MATHS_LETTERS.first && unit <= MATHS_LETTERS.last)) return claim;
    // A font that is truly Korean has syllables below that range too.
    if (this.#font.declared.values().some((text) => /[\uac00-\ud3ff]/.test(text))) return claim;
    const letter = String.fromCodePoint(MATHS_LETTERS.plane + unit).normalize('NFKC');
    const scores = this.#scoresOf(code);
    return scores instanceof Float32Array && classOf(letter) && !belies(scores, letter) ? letter : claim;
  }

  #scoresOf(code: number): Float32Array | 'blank' | null {
    let scores = this.#scores.get(code);
    if (scores === undefined) {
      const outline = this.#font.outline(code);
      scores = outline && (outline.contours.length ? this.#classify(outline) : 'blank');
      this.#scores.set(code, scores);
    }
    return scores;
  }

  /** Those of `codes` that have ink, and a claim to check it against. */
  *#witnesses(codes: Iterable<number>): Generator<[scores: Float32Array, claim: string]> {
    for (const code of codes) {
      const claim = printable(this.#font.declared.get(code)) ?? '';
      const scores = classOf(claim) !== undefined && this.#scoresOf(code);
      if (scores instanceof Float32Array) yield [scores, claim];
    }
  }

  #lies(): boolean {
    const witnesses = this.#witnesses(this.#font.declared.keys()).take(WITNESSES).toArray();
    return witnesses.filter((witness) => belies(...witness)).length > witnesses.length / 4;
  }

  /**
   * A font whose telling letters are true holds ordinary text. Its ligatures may still be mapped wrongly: to a character
   * that another glyph claims too, or to their own codes where the letters are not.
   */
  #trust(): (code: number, claim: string) => boolean {
    const { declared } = this.#font;
    const codeOf = new Map<string, number>();
    for (const [code, text] of declared) codeOf.set(text, code);
    const telling = TELLING.flatMap((letter) => codeOf.get(letter) ?? []);
    const probes = this.#witnesses(telling).take(PROBES).toArray();
    if (probes.length < PROBES || probes.some((probe) => belies(...probe) || isSmallCapital(...probe)))
      return () => false;

    const claimants = tally(declared.values(), (text) => text);
    const isInPlace = (code: number): boolean => declared.get(code) === String.fromCharCode(code);
    let hasComma: boolean | undefined;
    return (code, claim) =>
      (claimants.get(claim) ?? 0) < 2 &&
      (isInPlace(telling[0]) || !isInPlace(code)) &&
      (!MOVED_IN_FORMULAS.test(claim) || (hasComma ??= !!this.#font.outline(codeOf.get(',') ?? 0)?.contours.length));
  }
}

/** Empty for what only steers the text, and undefined for a control or private-use code. */
export function printable(text: string | undefined): string | undefined {
  if (text === undefined || /^[ -~]$/.test(text)) return text;
  if (/^[\p{Cc}\p{Co}\ufffd-\uffff]*$/u.test(text)) return undefined;
  return text
    .replace(/[\ufb00-\ufb06０-９]/g, (form) => form.normalize('NFKC'))
    .replace(/\u00ad/g, '-')
    .replace(/\s/g, ' ')
    .replace(/[\p{Cc}\p{Cf}\p{Co}]/gu, '');
}
