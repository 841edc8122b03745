import { zipStream, type ZipEntry } from '../core/zip.ts';
import { partTitle } from '../record/titles.ts';
import { creditOf } from './citing/credit.ts';
import { createFolderNamer, cropPath, panelPath } from './names.ts';
import type { ExportDocuments, ExportTools } from './types.ts';

/** A ZIP of figures.md and the pictures that it shows. */
export const writeMarkdown = (documents: ExportDocuments, tools: ExportTools): ReadableStream<Uint8Array> =>
  zipStream(entries(documents, tools));

/** Text from a file stays text: no link, picture, list, formula, citation, attribute or HTML comes of it. */
const plain = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]{}<>&#|~^@$]/g, '\\$&')
    .replace(/^(\d*)([-+=.)])/, '$1\\$2');

const address = (path: string): string =>
  path.split('/').map(encodeURIComponent).join('/').replaceAll('(', '%28').replaceAll(')', '%29');

async function* entries(documents: ExportDocuments, tools: ExportTools): AsyncGenerator<ZipEntry> {
  const folderOf = createFolderNamer();
  const blocks: string[] = [];
  for await (const document of documents) {
    const { source, figures } = document.record;
    const folder = folderOf(document.record);
    if (figures.length > 0) blocks.push(`# ${plain(source.title ?? source.name)}`);
    for (const [index, figure] of figures.entries()) {
      const assets = await document.assets(index);
      const isNarrowed = document.isNarrowed?.(index);
      const boxes = figure.panels.map(({ box }) => box);
      const pictures = isNarrowed ? await tools.cutOut(boxes, assets) : [assets.crop];
      for (const [i, panel] of (isNarrowed ? figure.panels : [undefined]).entries()) {
        const name = `${folder}/${panel ? panelPath(panel) : cropPath(figure)}`;
        yield { name, input: pictures[i] };
        const [title, caption] = [plain(partTitle(figure, panel)), panel?.caption ?? figure.caption?.text];
        blocks.push(`## ${title}`, `![${title}](${address(name)})`, ...(caption ? [plain(caption)] : []));
        blocks.push(`> ${plain(creditOf(source, figure, panel))}`);
      }
    }
  }
  yield { name: 'figures.md', input: `${blocks.join('\n\n')}\n` };
}
