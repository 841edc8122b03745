/** The one definition of the record: its types, its validation and its JSON Schema. */
import { z } from 'zod';
import { chartSchema } from './chart.ts';
import { articleSchema } from './article.ts';
import { tableSchema } from './table.ts';
import { CLASS_CODES, FIGURE_TYPES, GROUP_CODES } from './taxonomy.ts';
import { tileSchema } from './tile.ts';

const point = z.tuple([z.number(), z.number()]);
const box = z.tuple([z.number(), z.number(), z.number(), z.number()]).describe('x0, y0, x1, y1');
const quad = z
  .tuple([point, point, point, point])
  .describe('Top left, top right, bottom right and bottom left, as the text reads');
const page = z.int().min(1).describe('Counted from 1');
const confidence = z.number().min(0).max(1);
const classCode = z.enum(CLASS_CODES);
const nodeCode = z.enum([...GROUP_CODES, ...CLASS_CODES]);
const edited = z.array(z.string()).optional().describe('The fields that a user has corrected');

const id = z.string().optional().describe('Stable over corrections and exports. Figlens 0.1 gave none');

const picture = z.string().optional().describe('The path of its PNG in the ZIP export of the same figures');

const word = z.object({ text: z.string(), quad });

const textLine = z.object({
  id,
  text: z.string(),
  quad,
  confidence,
  source: z.enum(['ocr', 'pdf']).describe('"pdf" where the PDF itself holds the characters'),
  words: z.array(word),
  edited,
});

const verdict = z.object({
  code: classCode,
  name: z.string(),
  confidence,
  path: z.array(nodeCode).describe('From the top of the hierarchy down to the class'),
  sure: nodeCode.nullable().describe('The deepest node of the path that the classifier is sure of'),
  alternatives: z.array(z.object({ code: classCode, confidence })).describe('The next two candidates'),
});

const modality = verdict.extend({
  subclass: z.string().optional().describe('A class that a user has named under this one'),
  untaught: verdict.optional().describe("The classifier's own verdict, where what a user taught has replaced it"),
});

const panel = z.object({
  id,
  label: z.string().nullable(),
  box,
  caption: z.string().nullable().describe("The panel's part of the caption"),
  modality: modality.nullable().describe('Null when classes were skipped'),
  charts: z.array(chartSchema).optional().describe('Missing when charts or classes were skipped'),
  tiles: z.array(tileSchema).optional().describe('Each separate photograph or blot strip, in reading order'),
  picture,
  edited,
});

const caption = z.object({
  label: z.string().describe('As printed: "Figure 2."'),
  text: z.string().describe('Without the label'),
  page,
  box,
});

const mention = z.object({
  page: page.nullable().describe('Null for a sentence from XML'),
  text: z.string(),
  box: box.nullable().describe('Where the citation stands'),
  panels: z.array(z.string()).optional().describe('The letters that it cites, with ranges spelled out'),
});

const figure = z.object({
  id,
  number: z.string().nullable().describe('As printed: "2", "S1", "Scheme 1"; null if unnumbered'),
  partOf: z.string().optional().describe('On a further page of artwork, the number of the figure that it continues'),
  page,
  box,
  rotation: z.literal([0, 90, 180, 270]).describe('The clockwise turn, in degrees, that sets the artwork upright'),
  excluded: z.array(box).optional().describe('The parts of its box that hold its legend, and are blank in its picture'),
  caption: caption.nullable(),
  mentions: z.array(mention),
  type: z.enum(FIGURE_TYPES).nullable().describe('Null when classes were skipped'),
  panels: z.array(panel).min(1),
  text: z.array(textLine),
  picture,
  edited,
});

const orphan = figure.pick({ number: true, mentions: true }).extend({ caption });

const problem = z.object({
  page: page.nullable(),
  message: z.string(),
  failed: z.literal(true).optional().describe('Set when a page or figure could not be processed at all'),
  orphan: orphan.optional().describe('The caption whose artwork was not found'),
});

export const recordSchema = z
  .object({
    schemaVersion: z.literal(1),
    source: z.object({
      name: z.string(),
      sha256: z.string(),
      pageCount: z.int().min(1),
      ...articleSchema.partial().shape,
      edited,
    }),
    generator: z.object({
      version: z.string().describe('Of Figlens'),
      build: z.string().describe('A digest of the code and models that made the record'),
      models: z.record(z.string(), z.string()).describe("A digest of each model's weights"),
      stages: z.record(z.string(), z.string().nullable()).optional().describe('The version of each stage that ran'),
      settings: z.record(z.string(), z.unknown()).describe('Null for one that did not make every figure'),
      backend: z.string().nullable().optional().describe('What ran the networks: "webgpu", "webgl", "wasm" or "mixed"'),
    }),
    figures: z.array(figure),
    tables: z.array(tableSchema).optional().describe('Missing when tables were skipped'),
    problems: z.array(problem),
  })
  .describe('Coordinates are PDF points from the top left of the page as displayed, or pixels of a picture file.');

export type Identified<Part> = Part & { id: string };

/** The record without its figures. */
export type Head = Omit<z.infer<typeof recordSchema>, 'figures'>;
export type DocumentRecord = Head & { figures: Figure[] };
export type Figure = Identified<Omit<z.infer<typeof figure>, 'panels' | 'text'>> & {
  panels: Identified<Panel>[];
  text: Identified<TextLine>[];
};
export type Caption = z.infer<typeof caption>;
export type Mention = z.infer<typeof mention>;
export type Panel = z.infer<typeof panel>;
export type Modality = z.infer<typeof modality>;
export type TextLine = z.infer<typeof textLine>;
export type Word = z.infer<typeof word>;
export type Orphan = z.infer<typeof orphan>;
export type Problem = z.infer<typeof problem>;

/** Where a figure's artwork is. */
export type Placement = Pick<Figure, 'page' | 'box' | 'rotation' | 'excluded'>;
/** A figure as the layout of its document gives it, before its artwork is looked at. */
export type FoundFigure = Placement & Pick<Figure, 'number' | 'partOf' | 'caption' | 'mentions'>;
