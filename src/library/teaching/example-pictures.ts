/** The pictures that a lesson keeps of its examples, as JPEG in base 64. */
import type { Box } from '../../core/geometry.ts';
import type { FigureAssets } from '../../engine/types.ts';
import { drawPanels } from '../panel-pictures.ts';

const SIDE = 448;

export async function examplePicture(assets: FigureAssets, box: Box): Promise<string> {
  const [canvas] = await drawPanels(assets, [box], SIDE);
  return (await (await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.92 })).bytes()).toBase64();
}

export const blobOfPicture = (picture: string): Blob =>
  new Blob([Uint8Array.fromBase64(picture)], { type: 'image/jpeg' });
