import { downloaded, InputError } from '../../core/errors.ts';
import { kindOf } from '../file-kinds.ts';
import { decoding, type PictureFile } from './picture-file.ts';

/** Each reader is fetched only when a file needs it. */
export async function openPicture(file: Blob): Promise<PictureFile> {
  const kind = await kindOf(file);
  if (kind !== 'tiff' && kind !== 'picture') throw new InputError('It is not a picture.');
  return decoding(async () =>
    kind === 'tiff'
      ? (await downloaded(import('./tiff/open-tiff.ts'))).openTiff(file)
      : (await downloaded(import('./web/open-web-picture.ts'))).openWebPicture(file),
  );
}
