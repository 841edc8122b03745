/** Characters that are built from two glyphs painted on one another, as TeX builds accents and many signs. */

const COMBINING: Partial<Record<string, string>> = {
  ...{ '´': '\u0301', '`': '\u0300', '¨': '\u0308', ˆ: '\u0302', '˜': '\u0303', ˇ: '\u030c', '˚': '\u030a' },
  ...{ '¸': '\u0327', '¯': '\u0304', '˘': '\u0306', '˙': '\u0307', '˝': '\u030b', '˛': '\u0328', '→': '\u20d7' },
};
const SLASHES = ['/', '\u0338'];
/** By their two parts, in either order. */
const SIGNS: Partial<Record<string, string>> = {
  ...{ '○c': '©', '©c': '©', '○R': '®', '©R': '®', '∼=': '≅', '∼<': '≲', '∼>': '≳', '+_': '±', '<_': '≤', '>_': '≥' },
  ...{ '−→': '→', '−←': '←', '=⇒': '⇒', '=⇐': '⇐', '←→': '↔', '⇐⇒': '⇔', '⇀↽': '⇌', '°A': 'Å', '∘A': 'Å', '¯h': 'ℏ' },
};

/** In ems. TeX lengthens an arrow with a bar that overlaps it by a sixth of an em, and kerning never comes near that there. */
const ARROW_OVERLAP = 0.12;

export interface Placed {
  text: string;
  start: number;
  end: number;
}

/** The one character that two glyphs make, if `second` is painted on `first` and they make one. */
export function overlaid(first: Placed, second: Placed, size: number): string | undefined {
  const sign = SIGNS[first.text + second.text] ?? SIGNS[second.text + first.text];
  if (sign && /[→←↔⇒⇐⇔]/.test(sign)) return first.end - second.start > ARROW_OVERLAP * size ? sign : undefined;
  if (second.start > (first.start + first.end) / 2 + 0.05 * size) return undefined;
  return sign ?? marked(first.text, second.text) ?? marked(second.text, first.text);
}

function marked(base: string, mark: string): string | undefined {
  const combining = SLASHES.includes(mark) ? '\u0338' : (COMBINING[mark] ?? /^\p{M}$/u.exec(mark)?.[0]);
  const composed = combining && (base.replace('ı', 'i') + combining).normalize('NFC');
  // A formula's letter takes any accent, though Unicode has no one character for the two.
  return composed?.length === 1 || (/^\p{L}$/u.test(base) && !/\p{Lm}/u.test(base) && mark in COMBINING)
    ? composed
    : undefined;
}
