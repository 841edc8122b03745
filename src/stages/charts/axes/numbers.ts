/** The numbers that an axis's labels may stand for. */

const SUFFIXES: Record<string, number> = { k: 1e3, K: 1e3, M: 1e6 };
const RAISED = /[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+/;

/** With plain signs, no spaces, and a caret before an exponent. */
function tidy(label: string): string {
  return label
    .replace(RAISED, '^$&')
    .normalize('NFKC')
    .replace(/[−–—‒‐]/g, '-')
    .replace(/[\s'’]/g, '')
    .replace(/(?<=\d)·(?=\d)(?!10\^)/, '.');
}

/** Null for anything but a number. */
export function parseNumber(label: string, decimalComma = false): number | null {
  const bare = tidy(label)
    .replace(/^(-?)[$£€]/, '$1')
    .replace(/[%°]$|(?<=\d)[-_]$/, '');
  const text = decimalComma ? bare.replace(/\.(?=\d{3})/g, '').replace(',', '.') : bare.replace(/,(?=\d{3})/g, '');
  const power = /^(?:([-+]?[\d.]+)[x×*·])?(10|2)\^([-+]?\d+)$/.exec(text);
  const plain = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([kKM])?$/.exec(text.replace('E', 'e'));
  const value = power
    ? Number(power[1] ?? 1) * Number(power[2]) ** Number(power[3])
    : Number(plain?.[1]) * (SUFFIXES[plain?.[2] ?? ''] ?? 1);
  return Number.isFinite(value) ? Number(value.toPrecision(12)) : null;
}

/** One axis writes all its numbers in one way, which tells more than any one label does. */
export function parseLabels(labels: readonly (string | null)[]): (number | null)[] {
  const texts = labels.map((label) => tidy(label ?? '').replace(/^[oO](?=$|[.,]\d)|(?<=\d)[oO]/g, '0'));
  const count = (pattern: RegExp) => texts.filter((text) => pattern.test(text)).length;
  const decimalComma = count(/^-?0?,\d|,\d\d?(?!\d)|,\d{4}/) > count(/^-?0?\.\d|\.\d\d?(?!\d)/);
  // An exponent that is read as if it stood on the line: 100, 101, 102 is far likelier a log axis than a linear one.
  const flattened = count(/^10\^?-?\d\d?$/) >= 0.7 * count(/[1-9]/) && count(/^10\^?(-\d+|[1-9]|1[1-9])$/) >= 2;
  return texts.map((text) => {
    const mended = flattened ? text.replace(/^10(?=-?\d\d?$)/, '10^') : text;
    // A comma and a point are easily misread, and neither parts thousands before one or two digits.
    const pointed = mended.replace(/^(-?\d+)[.,](?=\d\d?%?$)/, decimalComma ? '$1,' : '$1.');
    // No number starts with a nought unless a point follows it.
    return parseNumber(pointed.replace(/^(-?0)(?=\d)/, decimalComma ? '$1,' : '$1.'), decimalComma);
  });
}

/** A factor that stands alone at an axis's end, as "×10⁴" or "1e6". */
export function parseFactor(text: string): number | null {
  const match = /^(?:[x×]10\^?|1e)([-+]?\d\d?)$/.exec(tidy(text));
  return match && Number(`1e${match[1]}`);
}

export function unitOf(title: string | null, labels: readonly (string | null)[]): string | null {
  const bracketed = /(?:\(([^()]+)\)|\[([^[\]]+)\])\s*$/.exec(title ?? '');
  if (bracketed) return bracketed.at(1) ?? bracketed[2];
  return [title, ...labels].some((text) => text?.includes('%')) ? '%' : null;
}
