import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Plugin } from 'vite';
import { MAIN_MODELS } from '../src/core/network.ts';

/** The page itself is listed as its folder, since some hosts redirect index.html there. */
const NOT_LISTED = /\.(html|md)$|^offline\.js|LICENSE/;
/** The other networks, and Kim's classifiers. */
const OPTIONAL = new RegExp(`^models/(?!(glyphs|charts|${MAIN_MODELS.join('|')})/)|^assets/kim-`);

/** Puts the service worker at the root of the build, with the list of files that it keeps. */
export function offlineCopy(): Plugin {
  return {
    name: 'offline-copy',
    apply: 'build',
    buildStart() {
      this.emitFile({ type: 'chunk', id: 'workers/offline.ts', fileName: 'offline.js' });
    },
    writeBundle: {
      order: 'post',
      handler({ dir = '' }) {
        const paths = readdirSync(dir, { recursive: true, encoding: 'utf8' })
          .filter((path) => !NOT_LISTED.test(path) && statSync(join(dir, path)).isFile())
          .map((path) => path.replaceAll(sep, '/'))
          .filter((path) => !OPTIONAL.test(path));
        writeFileSync(join(dir, 'offline.json'), JSON.stringify(['./', ...paths]));
      },
    },
  };
}
