/** The pictures that a lesson keeps of its examples. */
import { plainFigure } from '../../record/blanks.ts';
import { IDENTITY, type Box } from '../../core/geometry.ts';
import { drawPanels } from '../panel-pictures.ts';
import type { FigureAssets } from '../../engine/types.ts';
import type { Classify } from './features.ts';

const SIDE = 448;

/** As a JPEG in base 64. */
export async function examplePicture(assets: FigureAssets, box: Box): Promise<string> {
  const [canvas] = await drawPanels(assets, [box], SIDE);
  const bytes = new Uint8Array(await (await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.92 })).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** The picture as a figure's assets. Rejects when it cannot be decoded. */
export async function assetsOfPicture(picture: string): Promise<FigureAssets> {
  const crop = new Blob([Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0))], { type: 'image/jpeg' });
  const image = await createImageBitmap(crop);
  const { width, height } = image;
  image.close();
  return { crop, thumbnail: crop, heatmap: null, width, height, toRecord: IDENTITY };
}

export async function featuresOfPicture(picture: string, classify: Classify): Promise<Float32Array> {
  const assets = await assetsOfPicture(picture);
  return (await classify(plainFigure(1, [0, 0, assets.width, assets.height]), assets))[0];
}
