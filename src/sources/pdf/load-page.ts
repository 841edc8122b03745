import { OPS, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { IDENTITY, type Matrix } from '../../core/geometry.ts';
import { createSurface } from '../../core/surface.ts';
import { withAllowance } from './parser/allowance.ts';
import { meetsDamage } from './parser/damage.ts';
import type { PageContent } from './content/content.ts';
import { DeferredPicture } from './parser/deferred-pictures.ts';
import { dropIdleKnockouts } from './drawing/knockouts.ts';
import { paint } from './drawing/paint.ts';
import type { Paths } from './content/paths.ts';
import type { Reaches } from './content/reaches.ts';
import { readContent, type Layers, type OperatorList } from './content/read-content.ts';
import type { FontReaders } from './text/glyphs/font-readers.ts';

/** Rough memory of an operator with its path, and of a run of text with its words. */
const BYTES = { operator: 600, run: 5000 };

/** A page that is parsed. */
export interface LoadedPage {
  proxy: PDFPageProxy;
  content: PageContent;
  reaches: Reaches;
  paths: Paths;
  /** By the names that its operators give them. Null for one that cannot be decoded. */
  pictures: Map<string, DeferredPicture | null>;
  /** Whether some of what it should show is lost. */
  isDamaged: boolean;
  /** An estimate of the memory that its operators and text hold. */
  bytes: number;
  release(): void;
}

/** Fonts, and the pictures in them, belong to the whole document. */
const isShared = (name: string): boolean => name.startsWith('g_');

let scratch: OffscreenCanvas | undefined;

/**
 * pdf.js keeps the operators of `getOperatorList` apart from those of `render`, and would parse the page for each. So
 * the page is rendered with every operator skipped, and the renderer's own list is read.
 */
export async function loadPage(proxy: PDFPageProxy, layers: Layers, readerFor: FontReaders): Promise<LoadedPage> {
  const states = proxy._intentStates as Map<string, { operatorList: OperatorList }>;
  let list: OperatorList | undefined;
  const operators = (): OperatorList => (list ??= [...states.values()][0].operatorList);
  const canvas = (scratch ??= createSurface(1, 1).canvas);
  const parse = (): Promise<void> => paint(proxy, canvas, IDENTITY, (i) => operators().fnArray[i] === OPS.dependency);
  const isDamaged = await meetsDamage(() => withAllowance(parse)).catch((error: unknown) => {
    // pdf.js takes a canvas whose drawing failed for one that is still in use.
    scratch = undefined;
    proxy.cleanup();
    throw error;
  });

  dropIdleKnockouts(operators());
  const { fnArray, argsArray } = operators();
  const object = (name: string): unknown => (isShared(name) ? proxy.commonObjs : proxy.objs).get(name);
  const names = argsArray.filter((_, i) => fnArray[i] === OPS.dependency).flat() as string[];
  const pictures: LoadedPage['pictures'] = new Map();
  for (const name of names) {
    const picture = object(name);
    if (picture === null || picture instanceof DeferredPicture) pictures.set(name, picture);
  }

  const { width, height, transform } = proxy.getViewport({ scale: 1 });
  const { content, reaches, paths } = readContent(operators(), {
    width,
    height,
    transform: transform as Matrix,
    layers,
    object,
    readerFor,
  });
  const bytes = fnArray.length * BYTES.operator + content.runs.length * BYTES.run;
  const release = (): void => {
    proxy.cleanup();
    for (const [name, picture] of pictures) if (!isShared(name)) picture?.release();
  };
  return { proxy, content, reaches, paths, pictures, isDamaged, bytes, release };
}
