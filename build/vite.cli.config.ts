import { defineConfig } from 'vite';
import { buildInfo } from './build-info.ts';

export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  define: { __BUILD_INFO__: buildInfo() },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node26',
    rolldownOptions: {
      input: { figlens: 'src/cli/figlens.ts', node: 'src/node.ts', browser: 'src/index.ts' },
      output: { chunkFileNames: '[name].js' },
    },
  },
});
