/** Makes one input of each JATS article and the pictures that lie beside it. */
import { openAsBlob } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { gatherArticles, type Gathered } from '../sources/jats/package/gather.ts';
import { isPictureName, isXmlName, type Member } from '../sources/jats/package/members.ts';

interface OnDisk {
  path: string;
  bytes?: Buffer;
}

const memberOf = ({ path, bytes }: OnDisk): Member => ({
  path: path.replaceAll(sep, '/'),
  read: () => openAsBlob(bytes ?? path),
});

/** `named` are the paths that were given one by one. An XML among them is looked around. */
export async function withArticles<Input extends OnDisk>(
  inputs: Input[],
  named: string[],
): Promise<(Input & { article?: Gathered<Member> })[]> {
  const members = inputs.map(memberOf);
  const listed = new Set(inputs.map(({ path }) => path));
  const folders = new Set(named.filter(isXmlName).map((path) => dirname(path)));
  const around = (await Array.fromAsync(folders, picturesAround)).flat().filter((path) => !listed.has(path));
  const { articles, others } = await gatherArticles([...members, ...around.map((path) => memberOf({ path }))]);
  const [byXml, loose] = [new Map(articles.map((article) => [article.xml, article])), new Set(others)];
  return inputs.flatMap((input, i) => {
    const article = byXml.get(members[i]);
    return article ? [{ ...input, article }] : loose.has(members[i]) ? [input] : [];
  });
}

/** In the folder, and in those straight under it that hold no XML of their own. */
async function picturesAround(folder: string): Promise<string[]> {
  const list = async (at: string) => (await readdir(at).catch(() => [])).map((name) => join(at, name));
  const own = await list(folder);
  const below = await Array.fromAsync(
    own.filter((path) => !isPictureName(path) && !isXmlName(path)),
    list,
  );
  return [...own, ...below.filter((paths) => !paths.some(isXmlName)).flat()].filter(isPictureName);
}
