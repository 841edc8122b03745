import { downloaded } from '../../core/errors.ts';
import { rounded } from '../../record/coordinates.ts';
import type { RunDocument } from '../stage.ts';
import { unknownCharacters } from '../unknown-characters.ts';
import { findTables } from './find-tables.ts';
import type { tables } from './stage.ts';

export const run: RunDocument<typeof tables> = async ({ contents, sheets }, { onPage, networks, tesseract }) => {
  if (contents.kind === 'jats') return { tables: contents.article.tables };
  if (contents.kind !== 'pdf' || !sheets) return { tables: [] };
  const { pdf } = contents;
  const found = await findTables(sheets, {
    content(page) {
      onPage(page);
      return pdf.withPage(page, ({ content }) => content);
    },
    async pixels(page, toUpright, box) {
      onPage(page);
      const { readPixels } = await downloaded(import('./page/read-pixels.ts'));
      return readPixels(pdf, page, toUpright, box, { networks, tesseract, reader: 'auto' });
    },
  });
  for (const { number, page, rows, caption, notes } of found.tables) {
    const messages = unknownCharacters(
      [caption?.text ?? '', ...rows.flat(), ...notes],
      number ? `Table ${number}` : 'a table',
    );
    found.problems.push(...messages.map((message) => ({ page, message })));
  }
  return rounded(found);
};
