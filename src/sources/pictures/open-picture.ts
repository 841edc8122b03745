import { imageMeta } from 'image-meta';
import { isInputError } from '../../core/errors.ts';
import { checkSize, damagedPicture, type PictureFile } from './picture-file.ts';

/** For the formats that the browser decodes itself. It applies EXIF rotation and colour profiles. */
export async function openPicture(file: Blob): Promise<PictureFile> {
  try {
    const header = imageMeta(new Uint8Array(await file.arrayBuffer()));
    checkSize(header.width ?? 0, header.height ?? 0);
    const bitmap = await createImageBitmap(file);
    return {
      sizes: [{ width: bitmap.width, height: bitmap.height }],
      withPage: (_, use) => use(bitmap),
      close: () => bitmap.close(),
    };
  } catch (error) {
    throw isInputError(error) ? error : damagedPicture(error);
  }
}
