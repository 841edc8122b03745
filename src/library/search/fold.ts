/** Folds text so that the ways of writing one name come out alike: "β-Actin" and "beta-actin" as "b-actin". */
import { SUPERSCRIPT_DIGITS, toSuperscript } from '../../core/superscripts.ts';

/** As biologists type them. Mu is "u" for the sake of "µm", and "ß" stands in for beta in many figures. */
const LATIN_FOR_GREEK: Record<string, string> = {
  ...{ α: 'a', β: 'b', ß: 'b', γ: 'g', δ: 'd', '∆': 'd', ε: 'e', ζ: 'z', κ: 'k', μ: 'u' },
  ...{ alpha: 'a', beta: 'b', gamma: 'g', delta: 'd', epsilon: 'e', zeta: 'z', kappa: 'k' },
  ...{ theta: 'θ', lambda: 'λ', sigma: 'σ', omega: 'ω' },
};

const GREEK = new RegExp(`(${Object.keys(LATIN_FOR_GREEK).join('|')})`);
/** Characters that are a piece by themselves: Greek letters, and those of scripts that have no spaces. */
const LONE = String.raw`\p{sc=Greek}µß∆\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const LETTER = String.raw`[^\P{L}${LONE}]`;
/** A number's exponent, raised or typed after a caret. It stays raised, so that 10⁶ is neither 106 nor 10⁻⁶. */
const POWER = String.raw`(?<=\d)(?:⁻?[${SUPERSCRIPT_DIGITS}]+|\^[\(\{]?[-−–]?\d+)`;
/** A capital after a small letter starts a new piece, so that "STAT3" finds "pSTAT3". */
const PIECE = new RegExp(
  String.raw`${POWER}|[${SUPERSCRIPT_DIGITS}]+|[^\P{N}${SUPERSCRIPT_DIGITS}]+|[${LONE}]|${LETTER}(?:(?!(?<=\p{Ll})\p{Lu})${LETTER}|\p{M})*`,
  'gu',
);

const RAISED = new RegExp(`^[${SUPERSCRIPT_DIGITS}⁻^]`);

export interface Piece {
  /** Folded, behind a space where a word starts and a hyphen elsewhere. */
  folded: string;
  /** In the original text. */
  start: number;
  end: number;
}

export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const { 0: piece, index: start } of text.matchAll(PIECE)) {
    const startsWord =
      !pieces.length || (start > end && (text[start - 1] === ' ' || /\s/.test(text.slice(end, start))));
    const isPower = RAISED.test(piece) && /\d/.test(text[start - 1] ?? '');
    end = start + piece.length;
    pieces.push({
      folded: (startsWord ? ' ' : '-') + (isPower ? toSuperscript(piece.replace(/[\^({]/g, '')) : foldPiece(piece)),
      start,
      end,
    });
  }
  return pieces;
}

export const fold = (text: string): string =>
  piecesOf(text)
    .map(({ folded }) => folded)
    .join('');

function foldPiece(piece: string): string {
  const plain = (/^\w+$/.test(piece) ? piece : piece.normalize('NFKD').replace(/\p{M}/gu, '')).toLowerCase();
  if (!GREEK.test(plain)) return plain;
  return plain
    .split(GREEK)
    .filter(Boolean)
    .map((part) => (Object.hasOwn(LATIN_FOR_GREEK, part) ? LATIN_FOR_GREEK[part] : part))
    .join('-');
}
