/** PNG, JPEG, WebP, GIF and BMP, which the browser decodes itself, with their colour profiles. */
import { imageMeta } from 'image-meta';
import { downloaded } from '../../../core/errors.ts';
import { checkSize, displayedSize, type Picture, type PictureFile } from '../picture-file.ts';
import { takeWebpOrientation } from './webp-orientation.ts';

const PNG_DEPTH_AT = 24;

export async function openWebPicture(file: Blob): Promise<PictureFile> {
  const { image, orientation } = await decode(new Uint8Array(await file.arrayBuffer()));
  return {
    sizes: [displayedSize(image, orientation)],
    page: () => Promise.resolve({ image, orientation }),
    close: () => 'close' in image && image.close(),
  };
}

async function decode(bytes: Uint8Array<ArrayBuffer>): Promise<Picture> {
  const { type, width = 0, height = 0 } = imageMeta(bytes);
  checkSize(width, height);
  if (type === 'png' && bytes[PNG_DEPTH_AT] === 16) {
    const image = await (await downloaded(import('./deep-png.ts'))).brightenedPng(bytes, width, height);
    if (image) return { image, orientation: 1 };
  }
  const orientation = type === 'webp' ? await takeWebpOrientation(bytes) : 1;
  return { image: await createImageBitmap(new Blob([bytes])), orientation };
}
