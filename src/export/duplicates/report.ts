/** The report on reused pictures: one HTML file that needs nothing else, runs no script and prints well. */
import { escapeUTF8 as escaped } from 'entities/escape';
import { count } from '../../core/count.ts';
import { compose, height, invert, mapBox, width, type Box, type Matrix } from '../../core/geometry.ts';
import type { Coverage, Duplicates, Pair, Place } from '../../record/duplicates.ts';
import { labelOf, type Records } from '../../stages/duplicates/pairs/pairs.ts';
import { STYLE } from './style.ts';
import { MARK_NAMES, MEANING, NOT_COMPARED, titleOf } from './wording.ts';

/** A picture of some part of a page. */
export interface Plate {
  image: Blob;
  width: number;
  height: number;
  /** From its pixels. */
  toRecord: Matrix;
}

/** Where the report gets its pictures: of a place's whole figure, and of at least the place itself. */
export interface Plates {
  overview(place: Place): Promise<Plate>;
  closeUp(place: Place): Promise<Plate>;
}

/** Pairs of a section beyond this are listed without pictures, so that the file can still be opened and sent. */
const MAX_ILLUSTRATED = 200;

export async function writeReport({ pairs, files }: Duplicates, records: Records, plates: Plates): Promise<Blob> {
  const needsLook = ({ verdict, explanation }: Pair) => (verdict?.mark ? verdict.mark === 'concern' : !explanation);
  const [open, settled] = [pairs.filter(needsLook), pairs.filter((pair) => !needsLook(pair))];
  const gallery = new Gallery(plates);
  const sections: string[] = [];
  let number = 0;
  for (const [title, some] of [
    ['To look at', open],
    ['Expected, or marked as fine', settled],
  ] as const) {
    if (some.length) sections.push(`<h2>${title} (${some.length})</h2>`);
    for (const [i, pair] of some.entries()) {
      const isIllustrated = i < MAX_ILLUSTRATED && pair.explanation !== 'same paper';
      sections.push(await pairSection(pair, ++number, records, isIllustrated ? gallery : undefined));
    }
  }
  const pictures = files.reduce((sum, file) => sum + file.pictures, 0);
  const head = `<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Matching images</title><style>${STYLE}</style>
<main><h1>Matching images</h1>
<p class="lead">Figlens compared ${count(pictures, 'picture')} in ${count(files.length, 'file')}. It found
<strong>${count(open.length, 'pair')} to look at</strong>, and ${settled.length} expected or marked as fine.</p>
<p>${MEANING}</p>`;
  return new Blob([head, ...sections, coverageSection(files), ...gallery.definitions(), '</main></html>\n'], {
    type: 'text/html',
  });
}

async function pairSection(pair: Pair, number: number, records: Records, gallery?: Gallery): Promise<string> {
  const [a, b] = [pair.a, pair.b].map((place) => ({ place, ...labelOf(place, records) }));
  const { verdict, explanation } = pair;
  const facts = [
    `B against A: ${pair.transform}`,
    `Score ${pair.score.toFixed(2)}`,
    explanation && `Expected: ${explanation}`,
    verdict?.mark && MARK_NAMES[verdict.mark],
  ];
  const both = (cell: (side: typeof a, letter: string) => string): string =>
    `<div class="two">${cell(a, 'A')}${cell(b, 'B')}</div>`;
  const pictures = gallery && [
    await gallery.outlined(pair.a),
    await gallery.outlined(pair.b),
    ...(await gallery.aligned(pair)),
  ];
  return `<section class="pair"><h3>${number}. ${escaped(titleOf(a.name, b.name))}</h3>
<p>${escaped(facts.filter(Boolean).join(' · '))}</p>
${verdict?.note ? `<blockquote>${escaped(verdict.note)}</blockquote>` : ''}
${both(({ place, name }, letter) => `<p><b>${letter}</b> ${escaped(place.file)}, page ${place.page}, ${escaped(name)}</p>`)}
${pictures ? `<div class="two">${pictures.join('')}</div>` : ''}
${pictures ? both(({ legend }) => `<p class="legend">${escaped(legend)}</p>`) : ''}</section>`;
}

function coverageSection(files: Coverage[]): string {
  const rows = files.map(
    ({ file, figures, pictures, unchecked }) =>
      `<tr><th scope="row">${escaped(file)}<td>${figures}<td>${pictures}<td>${unchecked.map((line) => escaped(line)).join('<br>')}`,
  );
  return `<h2>What was checked</h2><p>${NOT_COMPARED}</p>
<table><thead><tr><th>File<th>Figures<th>Pictures compared<th>Could not be checked<tbody>${rows.join('')}</table>`;
}

/** Draws pairs as SVG. Each figure is in the file once, however many pairs it has. */
class Gallery {
  private readonly plates: Plates;
  private readonly figures = new Map<string, { id: string; plate: Plate; element: string }>();

  constructor(plates: Plates) {
    this.plates = plates;
  }

  async outlined(place: Place): Promise<string> {
    const key = `${place.sha256} ${place.figure}`;
    if (!this.figures.has(key)) {
      const [id, plate] = [`figure-${this.figures.size}`, await this.plates.overview(place)];
      this.figures.set(key, { id, plate, element: await imageOf(plate, `id="${id}"`) });
    }
    const { id, plate } = this.figures.get(key)!;
    const box = mapBox(invert(plate.toRecord), place.box);
    const outline = `<rect x="${box[0]}" y="${box[1]}" width="${width(box)}" height="${height(box)}"/>`;
    return drawing(
      'whole',
      'The figure, with the region outlined',
      [0, 0, plate.width, plate.height],
      `<use href="#${id}"/>${outline}`,
    );
  }

  async aligned({ a, b, matrix }: Pair): Promise<string[]> {
    const [first, second] = [await this.plates.closeUp(a), await this.plates.closeUp(b)];
    const box = mapBox(invert(first.toRecord), a.box);
    const ontoFirst = compose(invert(compose(matrix, first.toRecord)), second.toRecord);
    const clipped = (content: string) =>
      `<svg x="${box[0]}" y="${box[1]}" width="${width(box)}" height="${height(box)}" viewBox="${viewOf(box)}">${content}</svg>`;
    return [
      `<figure>${drawing('close', 'Region A', box, clipped(await imageOf(first, '')))}<figcaption>Region A</figcaption></figure>`,
      `<figure>${drawing('close', 'Region B', box, clipped(await imageOf(second, `transform="matrix(${ontoFirst.join()})"`)))}<figcaption>Region B, aligned with A</figcaption></figure>`,
    ];
  }

  definitions(): string[] {
    return [
      '<svg class="store" aria-hidden="true"><defs>',
      ...this.figures.values().map(({ element }) => element),
      '</defs></svg>',
    ];
  }
}

const viewOf = (box: Box): string => `${box[0]} ${box[1]} ${width(box)} ${height(box)}`;

const drawing = (kind: string, label: string, box: Box, content: string): string =>
  `<svg class="${kind}" role="img" aria-label="${label}" viewBox="${viewOf(box)}">${content}</svg>`;

async function imageOf({ image, width, height }: Plate, attributes: string): Promise<string> {
  const url = `data:${escaped(image.type)};base64,${(await image.bytes()).toBase64()}`;
  return `<image ${attributes} width="${width}" height="${height}" preserveAspectRatio="none" href="${url}"/>`;
}
