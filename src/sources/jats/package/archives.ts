import { downloaded } from '../../../core/errors.ts';
import { isJatsFile } from '../xml/recognise.ts';
import { unpacking } from './archive-rules.ts';
import { isXmlName, type Member } from './members.ts';

export type ArchiveKind = 'zip' | 'tar' | 'tar.gz';

/** The XML and the pictures in it. Links and other files are passed over. */
export function listArchive(file: Blob, kind: ArchiveKind): Promise<Member[]> {
  return unpacking(async () =>
    kind === 'zip'
      ? (await downloaded(import('./zip-members.ts'))).listZip(file)
      : (await downloaded(import('./tar-members.ts'))).listTar(file, kind === 'tar.gz'),
  );
}

export async function articlesIn(members: Member[]): Promise<Blob[]> {
  const articles: Blob[] = [];
  for (const member of members.filter(({ path }) => isXmlName(path))) {
    const xml = await member.read();
    if (await isJatsFile(xml)) articles.push(xml);
  }
  return articles;
}
