/** From a figure of a record to the fingerprints of its tiles. */
import { count } from '../../../core/count.ts';
import { boundsOf, compose, invert, mapBox, type Box } from '../../../core/geometry.ts';
import type { DocumentRecord, Figure, TextLine } from '../../../record/schema.ts';
import { figureTitle } from '../../../record/titles.ts';
import type { Crop } from '../../../sources/crop.ts';
import { fingerprintOf } from '../fingerprint/fingerprint.ts';
import type { Located } from './repeat.ts';

/** Grows when fingerprints or matches change, so that a library compares its pictures again. */
export const VERSION = 1;

/** A row of bands is often read as dashes or as a doubtful word, and must not be painted out. */
const isLettering = ({ text, source, confidence }: TextLine): boolean =>
  source === 'pdf' || (confidence >= 0.7 ? /[\p{L}\d]/u : /\p{L}{3}/u).test(text);

/** All that the fingerprints of a figure depend on, beside its crop. */
export function outlineOf({ page, panels, text }: Figure): { page: number; tiles: Box[]; lettering: Box[] } {
  const tiles = panels.flatMap(({ tiles = [] }) => tiles.map(({ box }) => box));
  const words = tiles.length
    ? text.filter(isLettering).flatMap((line) => (line.words.length ? line.words : [line]))
    : [];
  return { page, tiles, lettering: words.map(({ quad }) => boundsOf(quad)) };
}

export interface PaperPrints {
  prints: Located[];
  /** What could not be compared, and why. */
  unchecked: string[];
}

/** `cropOf` is asked only for figures that have tiles. `pause` lets other work in. A figure that fails costs only itself. */
export async function printsOf(
  record: DocumentRecord,
  cropOf: (figure: number) => Promise<Pick<Crop, 'pixels' | 'toRecord'>>,
  pause: () => Promise<void>,
): Promise<PaperPrints> {
  const prints: Located[] = [];
  const unchecked = record.problems.flatMap(({ page, message, failed, orphan }) =>
    failed || orphan ? [`${page ? `Page ${page}: ` : ''}${message}`] : [],
  );
  if (record.figures.some(({ panels }) => panels.every(({ tiles }) => !tiles))) {
    unchecked.push('Some figures were analysed without the stage that finds their photographs and blots.');
  }
  for (const [index, figure] of record.figures.entries()) {
    const { page, tiles, lettering } = outlineOf(figure);
    if (!tiles.length) continue;
    const crop = await cropOf(index).catch(() => undefined);
    if (!crop) {
      unchecked.push(`${figureTitle(figure)}: its picture could not be read.`);
      continue;
    }
    const inCrop = (box: Box): Box => mapBox(invert(crop.toRecord), box);
    const [words, before] = [lettering.map(inCrop), prints.length];
    for (const tile of tiles) {
      const print = fingerprintOf(crop.pixels, inCrop(tile), words);
      if (print) prints.push({ ...print, page, toRecord: compose(crop.toRecord, print.toCrop) });
      await pause();
    }
    const left = tiles.length - (prints.length - before);
    if (left) unchecked.push(`${figureTitle(figure)}: ${count(left, 'picture')} too small or too plain to compare.`);
  }
  return { prints, unchecked };
}

/** In milliseconds. */
const TURN = 30;

/** Gives a function that waits for other tasks whenever it has been kept from them for a while. */
export function pauses(signal?: AbortSignal): () => Promise<void> {
  let resumed = performance.now();
  return async () => {
    signal?.throwIfAborted();
    if (performance.now() - resumed < TURN) return;
    // A timer would be slowed to one a second in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.addEventListener('message', resolve);
      port1.start();
      port2.postMessage(null);
    });
    port1.close();
    resumed = performance.now();
  };
}
