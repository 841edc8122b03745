import type { Plugin } from 'vite';

/** Typed in src/sources/pdf/parser/internals.ts. The build fails if another version of pdf.js lacks one. */
const CLASSES = [
  'PDFImage',
  'GlobalImageCache',
  'DecodeStream',
  'JpegStream',
  'EvaluatorPreprocessor',
  'ColorSpaceUtils',
  'Page',
];

const MENDS: [old: string, mended: string][] = [
  // Every page worker would unpack Brotli's dictionary as it starts, for a filter that hardly any PDF has.
  [
    'let BrotliDecode = makeBrotliDecode();',
    'let BrotliDecode = (bytes) => (BrotliDecode = makeBrotliDecode())(bytes);',
  ],
  // The search for a JPEG's frame header never ends when there is none.
  ['while (fileMarker !== 0xffd9) {', 'while (fileMarker !== 0xffd9 && offset < data.length) {'],
];

function mend(code: string, [old, mended]: [string, string]): string {
  if (!code.includes(old)) throw new Error(`This version of pdf.js lacks "${old}".`);
  return code.replace(old, mended);
}

/** pdf.js has no option to put off decoding a picture or to bound what a stream unpacks to, and exports no class that could. */
export const pdfjsInternals = (): Plugin => ({
  name: 'pdfjs-internals',
  transform: {
    filter: { id: /pdfjs-dist\/.*\/pdf\.worker\.mjs$/ },
    handler: (code) => `${MENDS.reduce(mend, code)}\nexport { ${CLASSES.join(', ')} };`,
  },
});
