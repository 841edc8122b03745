import type { Plugin } from 'vite';

/** Typed in src/sources/pdf/parser/internals.ts. The build fails if another version of pdf.js lacks one. */
const INTERNALS = [
  'PDFImage',
  'GlobalImageCache',
  'DecodeStream',
  'FlateStream',
  'PredictorStream',
  'Stream',
  'onWarning',
  'JpegStream',
  'EvaluatorPreprocessor',
  'ColorSpaceUtils',
  'IccColorSpace',
  'Page',
  'Font',
  'IdentityToUnicodeMap',
  'lookupCmap',
  'getGlyphsUnicode',
];

const MENDS: [old: string, mended: string][] = [
  // Every page worker would unpack Brotli's dictionary as it starts, for a filter that hardly any PDF has.
  [
    'let BrotliDecode = makeBrotliDecode();',
    'let BrotliDecode = (bytes) => (BrotliDecode = makeBrotliDecode())(bytes);',
  ],
  // Forms and editing are never used. Without these, the bundler leaves their code out, and each page worker starts sooner.
  ['data ? new XFAFactory(data) : null', 'null'],
  ['XFAFactory.getRichTextAsHtml(dict.get("RC"))', 'null'],
  ['XFAFactory.getRichTextAsHtml(parentItem.get("RC"))', 'null'],
  ['new PDFEditor()', 'null'],
  // Operators stay in this thread, and listing their buffers for a transfer would move each out of the heap.
  ['}, 1, this._transfers);', '}, 1);'],
  // Damage to a page is told only to the console, and damage to a stream not even there.
  [
    'function warn(msg) {',
    'let listener;\nconst onWarning = (use) => (listener = use);\nfunction warn(msg) {\nlistener?.(msg);',
  ],
  ['info(ex.message);\n      this.eof = true;', 'warn(`Invalid stream: ${ex.message}`);\nthis.eof = true;'],
  [
    'const block = str.getBytes(blockLen);',
    'const block = str.getBytes(blockLen);\nif (block.length < blockLen) warn("Invalid stream: cut short");',
  ],
  // The search for a JPEG's frame header never ends when there is none.
  ['while (fileMarker !== 0xffd9) {', 'while (fileMarker !== 0xffd9 && offset < data.length) {'],
];

function mend(code: string, [old, mended]: [string, string]): string {
  if (!code.includes(old)) throw new Error(`This version of pdf.js lacks "${old}".`);
  return code.replace(old, mended);
}

/** pdf.js has no option to put off decoding a picture, bound what a stream unpacks to or give one glyph's outline, and exports nothing that could. */
export const pdfjsInternals = (): Plugin => ({
  name: 'pdfjs-internals',
  transform: {
    filter: { id: /pdfjs-dist\/.*\/pdf\.worker\.mjs$/ },
    handler: (code) => `${MENDS.reduce(mend, code)}\nexport { ${INTERNALS.join(', ')} };`,
  },
});
