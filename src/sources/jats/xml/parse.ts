/** Parses an article's XML. No DTD, entity or address that it names is ever fetched. */
import { parseXml, XmlError, type XmlElement } from '@rgrove/parse-xml';
import { decodeHTMLStrict } from 'entities';
import { InputError } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import { xmlEncoding } from './encoding.ts';

/** An entity that stands for plain text. One that names a file or another entity is left unknown. */
const DECLARATION = /<!ENTITY\s+([\w.-]+)\s+(?:"([^"<]*)"|'([^'<]*)')\s*>/g;

/** Each of `unknownEntities` is U+FFFD in the text. */
export async function parseArticle(file: Blob): Promise<{ root: XmlElement; unknownEntities: string[] }> {
  if (file.size > LIMITS.xmlBytes) throw new InputError(`The XML is past the limit of ${LIMITS.xmlBytes / 1e6} MB.`);
  const xml = decode(await file.bytes());
  const declared = new Map(
    xml.matchAll(DECLARATION).map(([, name, double, single]) => [`&${name};`, double || single || '']),
  );
  const unknown = new Set<string>();
  let room = LIMITS.entityCharacters;
  const resolveUndefinedEntity = (entity: string): string => {
    // JATS's DTDs give characters the names that HTML does.
    const text = decodeHTMLStrict(declared.get(entity) ?? entity);
    if ((room -= text.length) < 0) {
      throw new InputError(
        `The XML's entities expand past the limit of ${LIMITS.entityCharacters / 1e6} million characters.`,
      );
    }
    if (!/&[\w.-]+;/.test(text)) return text;
    unknown.add(entity);
    return '\uFFFD';
  };
  try {
    return {
      root: parseXml(xml.trimStart(), { resolveUndefinedEntity }).root as XmlElement,
      unknownEntities: [...unknown],
    };
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const fault = cause instanceof XmlError ? cause.message.split('\n')[0] : 'its elements are nested too deeply';
    throw new InputError(`The XML is damaged or cut off: ${fault}. Download it again.`, { cause });
  }
}

function decode(bytes: Uint8Array): string {
  const encoding = xmlEncoding(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InputError(`The XML cannot be read as ${encoding}. Save it as UTF-8, or download it again.`, { cause });
  }
}
