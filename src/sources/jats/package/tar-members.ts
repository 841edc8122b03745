import { createTarDecoder } from 'modern-tar';
import { checkUnpacked, counter, isWanted } from './archive-rules.ts';
import type { Member } from './members.ts';

export async function listTar(file: Blob, isPacked: boolean): Promise<Member[]> {
  const bytes = isPacked ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file.stream();
  const reader = bytes
    .pipeThrough(meter())
    .pipeThrough(createTarDecoder({ strict: true }))
    .getReader();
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

/** Headers, and the zeros that may follow the last entry, belong to no entry's size. */
function meter(): TransformStream<Uint8Array, Uint8Array> {
  let total = 0;
  return new TransformStream({
    transform(chunk, controller) {
      checkUnpacked((total += chunk.length));
      controller.enqueue(chunk);
    },
  });
}
