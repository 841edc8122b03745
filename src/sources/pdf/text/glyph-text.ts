/** From the characters that a PDF declares to those that a reader sees. */

/** Adobe's Symbol encoding, where it differs from Latin-1. */
const LATIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ¢£¥¬®³´¸¹»×Ö·';
const SYMBOL = 'αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ′≤∞←→≥×÷≠≈⋅√•';
/** Word writes Symbol's codes into the private use area, from here on. */
const PRIVATE_USE = 0xf000;

const COMBINING: Record<string, string> = {
  '´': '\u0301',
  '`': '\u0300',
  '¨': '\u0308',
  ˆ: '\u0302',
  '˜': '\u0303',
  ˇ: '\u030c',
  '˚': '\u030a',
  '¸': '\u0327',
};

export function glyphText(unicode: string, fontName: string): string {
  const code = unicode.charCodeAt(0);
  const isPrivate = code > PRIVATE_USE && code < PRIVATE_USE + 256;
  if (/^(\w{6}\+)?Symbol/i.test(fontName) && unicode.length === 1 && (isPrivate || code < 128)) {
    const latin = String.fromCharCode(code % 256);
    return SYMBOL[LATIN.indexOf(latin)] ?? latin;
  }
  return unicode
    .replace(/[\ufb00-\ufb06０-９]/g, (form) => form.normalize('NFKC'))
    .replace(/\s/g, ' ')
    .replace(/\u00ad/g, '-')
    .replace(/[\p{Cc}\p{Cf}\p{Co}]/gu, '');
}

/** The accented letter that two glyphs painted on one another make, if they make one. */
export function accented(first: string, second: string): string | undefined {
  const [letter, accent] = first in COMBINING ? [second, COMBINING[first]] : [first, COMBINING[second]];
  const composed = (letter.replace('ı', 'i') + accent).normalize('NFC');
  return composed.length === 1 ? composed : undefined;
}
