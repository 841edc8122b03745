import { BlobReader, BlobWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import { InputError } from '../../../core/errors.ts';
import { counter, isWanted, unpacking } from './archive-rules.ts';
import type { Member } from './members.ts';

export async function listZip(file: Blob): Promise<Member[]> {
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
