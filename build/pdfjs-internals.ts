import type { Plugin } from 'vite';

/** What src/pdf/parser.ts adapts. The build fails if another version of pdf.js lacks one. */
const CLASSES = ['PDFImage', 'GlobalImageCache', 'DecodeStream', 'OperatorList', 'ColorSpaceUtils'];

/** pdf.js has no option to put off decoding a picture or to bound what a stream unpacks to, and exports no class that could. */
export const pdfjsInternals = (): Plugin => ({
  name: 'pdfjs-internals',
  transform: {
    filter: { id: /pdfjs-dist\/.*\/pdf\.worker\.mjs$/ },
    handler: (code) => `${code}\nexport { ${CLASSES.join(', ')} };`,
  },
});
