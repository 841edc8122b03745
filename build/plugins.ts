import { appendFileSync, cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Plugin } from 'vite';
import { CONTENT_SECURITY_POLICY } from '../src/api/node/content-security-policy.ts';

/** With relaxed SIMD, and without. */
const LITERT_BUILDS = ['litert_wasm_internal', 'litert_wasm_compat_internal'];

/** What pdf.js, LiteRT and tesseract.js fetch at run time, by the folder of the build that serves it. */
const RUNTIME_FILES = {
  pdfjs: ['pdfjs-dist/wasm', 'pdfjs-dist/cmaps', 'pdfjs-dist/standard_fonts', 'pdfjs-dist/iccs'],
  litert: LITERT_BUILDS.flatMap((name) => ['js', 'wasm'].map((type) => `@litertjs/core/wasm/${name}.${type}`)),
  tesseract: [
    'tesseract.js/dist/worker.min.js',
    'tesseract.js-core/tesseract-core-lstm.wasm.js',
    'tesseract.js-core/tesseract-core-simd-lstm.wasm.js',
    'tesseract.js-core/tesseract-core-relaxedsimd-lstm.wasm.js',
    '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz',
  ],
};

export const COPIED_PACKAGES = [
  'pdfjs-dist',
  'tesseract.js',
  'tesseract.js-core',
  '@tesseract.js-data/eng',
  '@fontsource-variable/inter',
];

export function runtimeFiles(): Plugin {
  return {
    name: 'runtime-files',
    writeBundle({ dir = '' }) {
      for (const [folder, paths] of Object.entries(RUNTIME_FILES)) {
        for (const path of paths)
          cpSync(join('node_modules', path), join(dir, folder, basename(path)), { recursive: true });
      }
      // A module worker can only import a script.
      for (const name of LITERT_BUILDS)
        appendFileSync(join(dir, 'litert', `${name}.js`), '\nexport default ModuleFactory;\n');
    },
  };
}

/** A meta tag holds on any static host. */
export function contentSecurityPolicy(): Plugin {
  const attrs = { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY };
  return { name: 'content-security-policy', transformIndexHtml: () => [{ tag: 'meta', attrs }] };
}
