import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { buildInfo } from './build/build-info.ts';
import { noteBundledPackages, writeLicences } from './build/licences.ts';
import { offlineCopy } from './build/offline.ts';
import { pdfjsInternals } from './build/pdfjs-internals.ts';
import { contentSecurityPolicy, COPIED_PACKAGES, runtimeFiles } from './build/plugins.ts';

export default defineConfig({
  base: './',
  logLevel: 'warn',
  define: { __BUILD_INFO__: buildInfo() },
  plugins: [
    react(),
    runtimeFiles(),
    contentSecurityPolicy(),
    noteBundledPackages(),
    writeLicences(COPIED_PACKAGES),
    offlineCopy(),
  ],
  worker: { format: 'es', plugins: () => [pdfjsInternals(), noteBundledPackages()] },
  build: {
    outDir: 'dist/app',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2500,
    rolldownOptions: {
      input: ['index.html', 'batch.html', 'src/api/page/analyser.ts'],
      // `figlens/browser` imports the analyser by its name.
      preserveEntrySignatures: 'allow-extension',
      output: { entryFileNames: ({ name }) => (name === 'analyser' ? 'assets/[name].js' : 'assets/[name]-[hash].js') },
      checks: { bundlerTimings: false },
    },
  },
});
