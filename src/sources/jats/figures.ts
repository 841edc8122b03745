import type { XmlElement } from '@rgrove/parse-xml';
import { attributeOf, childOf, childrenOf, findAll, nameOf } from './xml/elements.ts';
import { textOf } from './xml/text.ts';

export interface JatsFigure {
  /** By which the text links to it or its parts. */
  ids: string[];
  label: string;
  caption: string;
  /** For each of its pictures, the names of the files that may hold it. */
  graphics: string[][];
}

/** Of a part of a figure: "(a)", "B.", "(iii)", or none. */
const PART_LABEL = /^\(?(?:\p{L}\d?|[ivx]+)?\)?\.?$/u;

/** `floats` are fig and fig-group elements. */
export function readFigures(floats: XmlElement[]): JatsFigure[] {
  return floats.flatMap((float) => {
    const own = readFigure(float);
    const members = childrenOf(float, 'fig').map(readFigure);
    // A group holds the parts of one figure, or one figure in several languages, or else figures in their own right.
    if (members.every(({ label }) => PART_LABEL.test(label))) return [joined([own, ...members])];
    if (members.filter(({ graphics }) => graphics.length > 0).length + own.graphics.length > 1) return members;
    return [{ ...joined([own, ...members]), label: members[0].label, caption: members[0].caption }];
  });
}

function joined(parts: JatsFigure[]): JatsFigure {
  const wording = parts.flatMap(({ label, caption }, i) => (i > 0 && caption ? [label, caption] : [caption]));
  return {
    ids: parts.flatMap(({ ids }) => ids),
    label: parts[0].label,
    caption: wording.filter(Boolean).join(' '),
    graphics: parts.flatMap(({ graphics }) => graphics),
  };
}

function readFigure(figure: XmlElement): JatsFigure {
  const pictures = findAll(
    figure,
    ['graphic', 'alternatives'],
    ['caption', 'fig', 'supplementary-material', 'disp-formula'],
  );
  // A picture may have a caption of its own.
  const captions = [figure, ...pictures].flatMap((part) =>
    childrenOf(part, 'caption').flatMap((caption) => (part === figure ? [caption] : [childOf(part, 'label'), caption])),
  );
  const wording = [...captions, ...childrenOf(figure, 'p', 'legend', 'attrib')].map((part) => textOf(part));
  return {
    ids: [figure, ...pictures].flatMap((part) => attributeOf(part, 'id') ?? []),
    label: textOf(childOf(figure, 'label')),
    caption: wording.filter(Boolean).join(' '),
    graphics: pictures.map(namesOf).filter((names) => names.length > 0),
  };
}

function namesOf(picture: XmlElement): string[] {
  const graphics = nameOf(picture) === 'graphic' ? [picture] : childrenOf(picture, 'graphic');
  const isThumbnail = (graphic: XmlElement) => Number(/thumb/i.test(Object.values(graphic.attributes).join()));
  return graphics.toSorted((a, b) => isThumbnail(a) - isThumbnail(b)).flatMap((it) => attributeOf(it, 'href') ?? []);
}
