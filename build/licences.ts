import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** Workers are bundled apart from the page, so the list grows over several builds. */
const bundled = new Set<string>();

export function noteBundledPackages(): Plugin {
  return {
    name: 'note-bundled-packages',
    generateBundle(_, bundle) {
      for (const id of Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))) {
        const folder = /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0];
        if (folder) bundled.add(folder);
      }
    },
  };
}

/** Writes licences.txt, for every bundled script and the `copied` packages. */
export function writeLicences(copied: string[]): Plugin {
  return {
    name: 'write-licences',
    writeBundle({ dir = '' }) {
      const folders = [...bundled, ...copied.map((name) => join('node_modules', name))];
      const notices = [...new Set(folders.map(noticeOf))].sort();
      const preface =
        'The licences of the models are in their cards under models/, and those of fonts and decoders under pdfjs/.';
      const parts = [`Figlens\n\n${readFileSync('LICENSE', 'utf8')}\n${preface}`, ...notices];
      writeFileSync(join(dir, 'licences.txt'), parts.join(`\n\n${'='.repeat(80)}\n`));
    },
  };
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), 'utf8'))].join(
    '\n\n',
  );
}
