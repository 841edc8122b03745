/** Adobe's Symbol encoding from code 32 on. A space marks a code that holds no character of its own. */
const SYMBOL =
  ' !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_ αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼'.padEnd(128) +
  '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑           ⟩∫';

export const inSymbol = (code: number): string | undefined => SYMBOL[code - 32]?.trim() || undefined;

/** TeX's text encodings, T1 and OT1, where they differ from ASCII. Bitmap fonts have these codes and no names. */
const T1 = [...'`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—  ı ', 'ff', 'fi', 'fl', 'ffi', 'ffl'];
const OT1 = [...'ΓΔΘΛΞΠΣΥΦΨΩ', 'ff', 'fi', 'fl', 'ffi', 'ffl', ...'ı `´ˇ˘¯˚¸ßæœøÆŒØ'];
const OT1_SIGNS: Partial<Record<number, string>> = { 34: '”', 39: '’', 92: '“', 96: '‘', 123: '–', 124: '—' };

export const inTex = (code: number): (string | undefined)[] => [T1[code], OT1[code] ?? OT1_SIGNS[code]];

/** Most TrueType fonts begin with the glyphs of ASCII, the space being the fourth. */
export const inTrueTypeOrder = (glyph: number): string | undefined =>
  glyph < 98 ? String.fromCharCode(glyph + 29) : undefined;
