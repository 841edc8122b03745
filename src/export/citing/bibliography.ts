/** An entry for each document, for a reference manager. */
import { createNamer, documentStem } from '../names.ts';
import { jsonArray, textStream } from '../streams.ts';
import type { ExportDocuments } from '../types.ts';
import { splitName, surnameOf } from '../../record/authors.ts';
import type { Source } from './credit.ts';

/** BibTeX counts even an escaped brace, so each is given by name. */
const TEX_NAMES: Record<string, string> = {
  '\\': 'textbackslash',
  '{': 'textbraceleft',
  '}': 'textbraceright',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '<': 'textless',
  '>': 'textgreater',
};

export const writeCsl = (documents: ExportDocuments) => textStream(jsonArray(entries(documents, cslItem)));
export const writeBibtex = (documents: ExportDocuments) => textStream(entries(documents, bibtexEntry));

async function* entries<Entry>(documents: ExportDocuments, write: (source: Source, key: string) => Entry) {
  const unique = createNamer();
  for await (const { record } of documents) {
    const { authors, year, name } = record.source;
    const stem = authors?.length ? surnameOf(authors[0]) : documentStem(name);
    yield write(record.source, unique(`${stem.normalize('NFKD').replace(/[^A-Za-z\d]/g, '') || 'paper'}${year ?? ''}`));
  }
}

function cslItem({ name, title, authors, journal, year, doi, licence }: Source, id: string): object {
  const fields = {
    title: title ?? name,
    author: authors?.map(splitName),
    'container-title': journal,
    issued: year && { 'date-parts': [[year]] },
    DOI: doi,
    note: licence && `Licence: ${licence}`,
  };
  const known = Object.entries(fields).filter(([, value]) => value);
  return { id, type: journal ? 'article-journal' : 'document', ...Object.fromEntries(known) };
}

const tex = (text: string): string =>
  text.replace(/[\\{}~^<>&%$#_]/g, (sign) => (sign in TEX_NAMES ? `{\\${TEX_NAMES[sign]}}` : `\\${sign}`));

function bibtexName(printed: string): string {
  const name = splitName(printed);
  if ('literal' in name || /,| and /i.test(`${name.given} ${name.family} `)) return `{${tex(printed)}}`;
  return [name.family, name.suffix, name.given].flatMap((part) => (part ? [tex(part)] : [])).join(', ');
}

function bibtexEntry({ name, title, authors, journal, year, doi, licence }: Source, key: string): string {
  const fields = {
    author: authors?.map(bibtexName).join(' and '),
    // The inner braces keep the capitals of "DNA" and "p53".
    title: `{${tex(title ?? name)}}`,
    journal: journal && tex(journal),
    year,
    doi: doi?.replace(/[{}\\]/g, encodeURIComponent),
    copyright: licence && tex(licence),
  };
  const lines = Object.entries(fields).flatMap(([field, value]) => (value ? [`  ${field} = {${value}},\n`] : []));
  return `@${journal ? 'article' : 'misc'}{${key},\n${lines.join('')}}\n\n`;
}
