import { defineConfig } from 'vite';
import { buildInfo } from './build-info.ts';

export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  define: { __BUILD_INFO__: buildInfo() },
  build: {
    ssr: 'src/cli/figlens.ts',
    outDir: 'dist/cli',
    target: 'node26',
    rolldownOptions: { output: { chunkFileNames: '[name].js' } },
  },
});
