/** The typefaces that the glyph classifier learns from, all of them Debian's builds of openly licensed fonts. */

export interface Family {
  /** Matches its files' names. */
  files: RegExp;
  /** How often it is drawn from, which follows how much papers use it or its look-alike. */
  weight: number;
  /** Kept out of training, to validate on. */
  isHeldOut?: boolean;
}

export const FAMILIES: Family[] = [
  { files: /^(NimbusRoman|texgyretermes|LiberationSerif|FreeSerif)/, weight: 6 },
  { files: /^(NimbusSans|texgyreheros|LiberationSans|FreeSans)/, weight: 7 },
  { files: /^(STIX-|STIXMath-|STIXVariants)/, weight: 5 },
  { files: /^StandardSymbolsPS/, weight: 4 },
  { files: /^MathJax_(Main|Math|AMS|SansSerif|Size[12])/, weight: 4 },
  { files: /^(latinmodern-math|lmroman(7|10|12)-|lmsans10|cmun(rm|bx|ti|ss|sx|bi|si|bmr)\.)/, weight: 3 },
  { files: /^texgyre\w+-math/, weight: 3 },
  { files: /^(P052|C059|URWBookman|URWGothic)/, weight: 3 },
  { files: /^(NimbusMonoPS|LiberationMono|DejaVuSansMono|cmuntt|Inconsolata)/, weight: 1.5 },
  { files: /^(MathJax_(Caligraphic|Script|Fraktur)-Regular|Z003)/, weight: 0.7 },
  { files: /^Carlito/, weight: 2 },
  { files: /^(Caladea|CharisSIL)/, weight: 1.5 },
  { files: /^DejaVu(Sans|Serif)(Condensed)?[-.]/, weight: 2 },
  { files: /^(NotoSans-|OpenSans|NotoSansMath|NotoSansSymbols)/, weight: 3 },
  { files: /^NotoSerif(Display)?-/, weight: 1 },
  { files: /^(LinLibertine_R|LinBiolinum_R)/, weight: 2 },
  { files: /^(EBGaramond|Cardo)/, weight: 1.5 },
  { files: /^GFS/, weight: 2 },
  { files: /^(OldStandard|Baskervald)/, weight: 1 },
  { files: /^(Lato|Roboto(Condensed)?|Inter)-(Light|Regular|Italic|Bold|Black)/, weight: 2.5 },
  { files: /^(Universalis|Gillius|Cabin|PT[SNF]|Go-[RBI])/, weight: 2 },
  { files: /^(Symbola|opens___|Mplus1-(Regular|Bold))/, weight: 1.5 },
  { files: /^(Asana-Math|GentiumPlus|ClearSans|Vollkorn-[RIB])/, weight: 1, isHeldOut: true },
];
