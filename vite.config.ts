import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { buildInfo } from './build/build-info.ts';
import { contentSecurityPolicy, runtimeFiles } from './build/plugins.ts';

export default defineConfig({
  base: './',
  logLevel: 'warn',
  define: { __BUILD_INFO__: buildInfo() },
  plugins: [react(), runtimeFiles(), contentSecurityPolicy()],
  worker: { format: 'es' },
  build: {
    outDir: 'dist/app',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2500,
    rolldownOptions: { input: ['index.html', 'batch.html'], checks: { bundlerTimings: false } },
  },
});
