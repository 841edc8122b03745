/** Fits the trees that join wrapped cells. The argument is a folder with NAME.pdf and NAME.xml for each row of articles.csv. */
import { openAsBlob, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCsv } from '../../bench/support.ts';
import { readArticle } from '../../src/sources/jats/read-article.ts';
import { seededRandom } from '../../src/stages/classes/learning/random.ts';
import { joinerFor } from '../../src/stages/layout/page/line-joining.ts';
import { toSheet } from '../../src/stages/layout/page/sheet.ts';
import { draftTables } from '../../src/stages/tables/drafts.ts';
import { Pages } from '../../src/stages/tables/page/pages.ts';
import { boost, type Example } from './boost.ts';
import { examplesOf } from './examples.ts';
import { readPdf } from './read-pdf.ts';

const [folder] = process.argv.slice(2);
const examples: Example[] = [];
for (const { name } of readCsv<{ name: string }>('training/tables/articles.csv')) {
  const { tables } = await readArticle(await openAsBlob(join(folder, `${name}.xml`)));
  const contents = await readPdf(join(folder, `${name}.pdf`));
  const sheets = contents.map((content, i) => toSheet(i + 1, content));
  const pages = new Pages(sheets, {
    content: (page) => Promise.resolve(contents[page - 1]),
    // Tables that are pictures are not learned from.
    pixels: () => Promise.resolve({ words: [], rules: [], bars: [], tints: [], art: [] }),
  });
  for (const { caption, parts } of await draftTables(pages, joinerFor(sheets))) {
    const rows = tables.find(({ number }) => number === caption.label.number)?.rows ?? [];
    examples.push(...parts.flatMap((part) => examplesOf(part, rows)));
  }
}
writeFileSync('src/stages/tables/grid/wrap-trees.json', JSON.stringify(boost(examples, seededRandom())));
console.log(`Fitted to ${examples.length} pairs of lines.`);
