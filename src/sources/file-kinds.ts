/** Which files Figlens takes. The content decides; a name only helps to pick files out of a folder. */
import { InputError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { articlesIn, listArchive, type ArchiveKind } from './jats/package/archives.ts';
import { isJatsFile } from './jats/xml/recognise.ts';

const DOCUMENT_EXTENSIONS = ['.pdf', '.png', '.jpg', '.jpeg', '.webp', '.tif', '.tiff', '.gif', '.bmp'];
/** Most such files have nothing to do with an article. */
const PACKAGE_EXTENSIONS = ['.xml', '.nxml', '.zip', '.tar', '.gz', '.tgz', '.meca'];
export const ACCEPTED_EXTENSIONS = [...DOCUMENT_EXTENSIONS, ...PACKAGE_EXTENSIONS];

export type InputKind = 'pdf' | 'tiff' | 'picture' | 'jats' | ArchiveKind;

const HEAD_BYTES = 65_536;

/* eslint-disable no-control-regex -- signatures are binary */
const TIFF = /^(II[*+]\0|MM\0[*+])/;
const PICTURE = /^(.PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4})/s;
const ZIP = /^PK\x03\x04/;
/** What browsers call Latin-1 gives this character for the byte 8B. */
const GZIP = /^\x1f‹/;
const TAR = /^.{257}ustar/s;
const OFFICE = /^(\xd0\xcf\x11\xe0|\{\\rtf)/;
/* eslint-enable no-control-regex */
const PDF = /%PDF-\d/;
const WEB_PAGE = /<(!doctype\s+html|html|head|body)[\s>]/i;

/** Throws an `InputError` with the cause for anything else. */
export async function kindOf(file: Blob): Promise<InputKind> {
  if (file.size === 0) throw new InputError('The file is empty. Download it again.');
  if (file.size > LIMITS.fileBytes) {
    throw new InputError(`The file is larger than the limit of ${LIMITS.fileBytes / 1e9} GB. Split it into parts.`);
  }
  const head = new TextDecoder('latin1').decode(await file.slice(0, HEAD_BYTES).arrayBuffer());
  if (TIFF.test(head)) return 'tiff';
  if (PICTURE.test(head)) return 'picture';
  if (ZIP.test(head)) return 'zip';
  if (GZIP.test(head)) return 'tar.gz';
  if (TAR.test(head)) return 'tar';
  if (OFFICE.test(head)) throw new InputError('This is a Word or other office file. Save it as PDF.');
  if (PDF.test(head)) return 'pdf';
  if (await isJatsFile(file)) return 'jats';
  if (WEB_PAGE.test(head)) {
    throw new InputError(
      "This is a web page, perhaps the publisher's sign-in page. Sign in and download the PDF again.",
    );
  }
  throw new InputError(
    'This is neither a PDF nor a PNG, JPEG, WebP, TIFF, GIF or BMP picture, nor an article in JATS. Save it as one.',
  );
}

/** Whether a file found in a folder should be analysed. A name without a real extension, like "2301.01234", says nothing. */
export async function belongsInBatch(name: string, file: Blob): Promise<boolean> {
  if (name.startsWith('.')) return false;
  const extension = /\.[a-z][a-z\d]{0,7}$/.exec(name.toLowerCase())?.[0];
  if (extension && !PACKAGE_EXTENSIONS.includes(extension)) return DOCUMENT_EXTENSIONS.includes(extension);
  const kind = await kindOf(file).catch(() => null);
  if (kind !== 'zip' && kind !== 'tar' && kind !== 'tar.gz') return kind !== null;
  // A download that was cut off is to be reported, not passed over.
  return listArchive(file, kind)
    .then(articlesIn)
    .then(
      (articles) => articles.length > 0,
      () => /\.(zip|tar|tar\.gz|tgz|meca)$/i.test(name),
    );
}
