import { iou } from '../../../core/geometry.ts';
import type { Collection } from '../search/collection.ts';
import { repeatOf, type Located, type Repeat } from './repeat.ts';

/** Tiles or figures that overlap on the page hold the very same pixels. */
const isOnePlace = ({ a, b }: Repeat): boolean => a.paper === b.paper && a.page === b.page && iou(a.box, b.box) > 0.5;

/** What a paper repeats of itself and of the collection, which it then joins. */
export async function scanPaper(
  collection: Collection<Located>,
  paper: string,
  prints: Located[],
  pause: () => Promise<void>,
): Promise<{ repeats: Repeat[]; codes: Int32Array[] }> {
  const [repeats, codes]: [Repeat[], Int32Array[]] = [[], []];
  for await (const scanned of collection.scan(paper, prints)) {
    codes.push(scanned.codes);
    for (const { other, match } of scanned.found) repeats.push(repeatOf({ paper, print: scanned.print }, other, match));
    await pause();
  }
  collection.add(paper, codes);
  return { repeats: repeats.filter((repeat) => !isOnePlace(repeat)), codes };
}
