/** Lists the XML and the pictures in a ZIP or a tar archive. Links and other files are passed over. */
import { blamingInput, downloaded, InputError } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import { isJatsFile } from '../xml/recognise.ts';
import { isHidden, isPictureName, isXmlName, type Member } from './members.ts';

export type ArchiveKind = 'zip' | 'tar' | 'tar.gz';

const isWanted = (path: string): boolean => !isHidden(path) && (isXmlName(path) || isPictureName(path));

export const listArchive = (file: Blob, kind: ArchiveKind): Promise<Member[]> =>
  unpacking(() => (kind === 'zip' ? listZip(file) : listTar(file, kind)));

export async function articlesIn(members: Member[]): Promise<Blob[]> {
  const articles: Blob[] = [];
  for (const member of members.filter(({ path }) => isXmlName(path))) {
    const xml = await member.read();
    if (await isJatsFile(xml)) articles.push(xml);
  }
  return articles;
}

async function listZip(file: Blob): Promise<Member[]> {
  const { BlobReader, BlobWriter, ZipReader } = await downloaded(import('@zip.js/zip.js/lib/zip-core-native.js'));
  const reader = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  const count = counter();
  const members: Member[] = [];
  for await (const entry of reader.getEntriesGenerator()) {
    const isKept = !entry.directory && isWanted(entry.filename);
    // An entry that unpacks to more than it declares is an error.
    count(isKept ? entry.uncompressedSize : 0);
    if (!isKept) continue;
    if (entry.encrypted) throw new InputError('The ZIP archive is locked. Unpack it, and add the folder.');
    members.push({ path: entry.filename, read: () => unpacking(() => entry.getData<Blob>(new BlobWriter())) });
  }
  return members;
}

async function listTar(file: Blob, kind: ArchiveKind): Promise<Member[]> {
  const { createTarDecoder } = await downloaded(import('modern-tar'));
  const bytes = kind === 'tar' ? file.stream() : file.stream().pipeThrough(new DecompressionStream('gzip'));
  const reader = bytes.pipeThrough(createTarDecoder({ strict: true })).getReader();
  const count = counter();
  const members: Member[] = [];
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      const { header, body } = next.value;
      count(header.size);
      if (header.type === 'file' && isWanted(header.name)) {
        const content = await new Response(body).blob();
        members.push({ path: header.name, read: () => Promise.resolve(content) });
      } else await body.cancel();
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
  return members;
}

/** Gives what is to be told each entry's size. It throws past a limit. */
function counter(): (bytes: number) => void {
  let [entries, total] = [0, 0];
  return (bytes) => {
    if (++entries > LIMITS.archiveEntries) {
      throw new InputError(
        `The archive is past the limit of ${LIMITS.archiveEntries} entries. Unpack it, and add the folder.`,
      );
    }
    if ((total += bytes) > LIMITS.archiveBytes) {
      throw new InputError(
        `The archive unpacks past the limit of ${LIMITS.archiveBytes / 1e9} GB. Unpack it, and add the folder.`,
      );
    }
  };
}

const unpacking = <Result>(work: () => Promise<Result>): Promise<Result> =>
  blamingInput('The archive is damaged or cut off. Download it again.', work);
