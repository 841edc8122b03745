import type { Plugin } from 'vite';

/** Typed in src/pdf/internals.ts. The build fails if another version of pdf.js lacks one. */
const CLASSES = [
  'PDFImage',
  'GlobalImageCache',
  'DecodeStream',
  'JpegStream',
  'EvaluatorPreprocessor',
  'ColorSpaceUtils',
  'Page',
];

/** Every page worker would unpack Brotli's dictionary as it starts, for a filter that hardly any PDF has. */
const BROTLI = {
  eager: 'let BrotliDecode = makeBrotliDecode();',
  lazy: 'let BrotliDecode = (bytes) => (BrotliDecode = makeBrotliDecode())(bytes);',
};

/** pdf.js has no option to put off decoding a picture or to bound what a stream unpacks to, and exports no class that could. */
export const pdfjsInternals = (): Plugin => ({
  name: 'pdfjs-internals',
  transform: {
    filter: { id: /pdfjs-dist\/.*\/pdf\.worker\.mjs$/ },
    handler: (code) => `${code.replace(BROTLI.eager, BROTLI.lazy)}\nexport { ${CLASSES.join(', ')} };`,
  },
});
