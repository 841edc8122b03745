import { xmlEncoding } from './encoding.ts';

const HEAD_BYTES = 65_536;
/** HTML has an article too, but no front matter in it. */
const ARTICLE = /<(?:\w+:)?article[\s>][^]*?<(?:\w+:)?front[\s>]/;

export async function isJatsFile(file: Blob): Promise<boolean> {
  const bytes = await file.slice(0, HEAD_BYTES).bytes();
  const encoding = xmlEncoding(bytes);
  return ARTICLE.test(new TextDecoder(encoding.startsWith('UTF-16') ? encoding : 'latin1').decode(bytes));
}
