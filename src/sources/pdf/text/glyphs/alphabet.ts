/** The characters that the glyph classifier tells apart. Changing `CLASSES` means training it again. */

export const UNKNOWN = '\ufffd';
/** Stands for a bare upright stroke, until its word shows whether it is I or l. */
export const STROKE = '\ue000';
/** Stand for small capitals that are declared as these letters, until the word shows which case is meant. */
export const SMALL_CAPITALS = { m: '\ue001', d: '\ue002', l: '\ue003', n: '\ue004' };

const ASCII = Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i)).join('');
/** What the usual 8-bit encodings hold, and so what a symbol font most often claims to be. */
const LATIN = 'ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿŒœŁłŠšŽžČčćęńřşı';
const TYPOGRAPHY = '¡¢£¤¥§©ª«®°¶·º»¼½¾¿–—‘’“”„…†‡•‰™€‹›´¨ˆ˜ˇ˚¸¯˘˙˝⁰¹²³⁴⁵⁶⁷⁸⁹';
const GREEK = 'αβγδεζηθικλµνξπρσςτυφχψωΓΔΘΛΞΠΣΦΨΩ';
const MATHS = '−±∓×÷≤≥≠≈∼≃≅≡≪≫≲≳∝∞√∂∇∫∈⊂⊃⊆∩∪∧∨⊥⊣∥⊕⊗⊙∘′″⟨⟩ℓℏ∀∃∅¬∷';
const ARROWS = '→←↑↓↔↕↗↘⇒⇐⇔⇌⇄';
export const MARKERS = '●○■□▲△▼▽◆◇◀◁▶▷★☆◐◑';
const EMBLEMS = '✓♂♀✉';
export const LIGATURES = ['ff', 'fi', 'fl', 'ffi', 'ffl', 'ft', 'ti', 'tt', 'tf', 'tti', 'Th'];

/** In the order of the network's outputs. `UNKNOWN` stands for every other shape. */
export const CLASSES = [
  ...ASCII,
  ...LATIN,
  ...TYPOGRAPHY,
  ...GREEK,
  ...MATHS,
  ...ARROWS,
  ...MARKERS,
  ...EMBLEMS,
  ...LIGATURES,
  UNKNOWN,
];

/** Other characters that are drawn as a class is, by that class. */
export const VARIANTS: Record<string, string> = {
  ...{ µ: 'μ', ε: 'ϵɛ', θ: 'ϑ', φ: 'ϕɸ', ρ: 'ϱ', κ: 'ϰ', Δ: '∆', Ω: '\u2126', Σ: '∑', Π: '∏', Å: '\u212b' },
  ...{ '*': '∗⁎✱', '/': '⁄∕\u0338', '|': '∣', '-': '‐‑', '·': '⋅∙', '×': '✕', '≤': '⩽≦', '≥': '⩾≧', '∘': '◦' },
  ...{ '⟨': '\u2329\u3008', '⟩': '\u232a\u3009', '→': '⟶➔', '←': '⟵', '✓': '✔', '★': '⋆', '∥': '‖' },
  ...{ '●': '⚫⬤', '○': '◯⚪❍', '■': '▪◼', '□': '◻☐▫❏', '◆': '♦⬥⧫', '◇': '◊♢⋄', '▲': '▴', '▼': '▾', '△': '▵' },
  ...{ '▽': '▿', '▶': '►▸', '◀': '◄◂', '▷': '▹⊳', '◁': '◃⊲' },
};

const CLASS_OF = new Map(CLASSES.map((text, index) => [text, index]));
for (const [text, variants] of Object.entries(VARIANTS)) {
  for (const variant of variants) CLASS_OF.set(variant, CLASSES.indexOf(text));
}

export const classOf = (text: string): number | undefined => CLASS_OF.get(text);

/** Shapes that fonts do not keep apart, so that choosing any of them is no sign of doubt. */
const LOOK_ALIKES = [
  ...['lI|', 'oO0○', '–−-—', '°∘○˚º⁰', "′’'´", '″”"˝', '∼~˜', '•·●', '≪«', '≫»', '∅Ø', '⟨‹', '⟩›', '*★'],
  ...['cC', 'sS', 'vV', 'wW', 'xX', 'zZ', 'uU', 'uυ', 'vνυ', '×x'],
];

export const lookAlikesOf = (text: string): string[] => [
  ...new Set([text, ...LOOK_ALIKES.filter((group) => text.length === 1 && group.includes(text)).join('')]),
];

/** Papers print these far less often than what they resemble. */
export const SELDOM_PRINTED = "ªº⁰ðÞþßıυι∨∧∪⊂¢£¤‹›«»„|~∅Ø˚˜˝ℓ_⊣∘'";
