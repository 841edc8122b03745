/** Version 1 of what the library keeps, in IndexedDB and in a library file alike. */
import { z } from 'zod';
import type { ClassLabel } from '../../record/class-label.ts';
import { recordSchema } from '../../record/schema.ts';
import { LOCALISERS, READERS, STAGES, TYPE_CLASSIFIERS } from '../../stages/settings.ts';
import type { Lesson } from '../teaching/lesson-file.ts';
import type { FigureAssets } from '../../engine/types.ts';

export const FORMAT_VERSION = 1;
/** There is one lesson. It is stored and announced as if it were a document of this id. */
export const LESSON_ID = 'lesson';

const figure = recordSchema.shape.figures.element;
const { box } = figure.shape;
const id = z.string().regex(/^[\da-f-]+$/);

export const documentSchema = z.object({
  /** The SHA-256 of the file. */
  id,
  name: z.string(),
  addedAt: z.number(),
  /** Set while a removal can still be undone. */
  removedAt: z.number().nullable(),
  /** A document is `waiting` until its analysis ends, so an interrupted one starts again by itself. */
  status: z.enum(['waiting', 'done', 'cancelled', 'locked', 'failed']),
  /** Why it is locked or has failed. */
  message: z.string().nullable(),
  settings: z.object({
    skip: z.array(z.enum(STAGES)),
    reader: z.enum(READERS),
    localiser: z.enum(LOCALISERS).optional(),
    typeClassifier: z.enum(TYPE_CLASSIFIERS).optional(),
  }),
  /** The record without its figures, once an analysis has ended well. */
  head: recordSchema.omit({ figures: true }).nullable(),
});

export const figureSchema = z.object({
  documentId: id,
  id,
  /** Sorts the figures of a page. */
  order: z.number(),
  /** Where it was first found or drawn. A later analysis knows it by that. */
  origin: figure.pick({ page: true, box: true }),
  figure,
  /** The digest of the classifier that gave the features. Figlens 0.1 stored none. */
  classifier: z.string().optional(),
  /** Null until a drawn figure has been cropped. */
  assetsId: id.nullable(),
  /** Names the user's latest correction. Null when there is none. */
  revision: id.nullable(),
  /** A deleted figure stays, so that a later analysis does not bring it back. */
  deleted: z.boolean(),
  /** Where the user has taken away a panel or a line, for the same reason. */
  erased: z.object({ panels: z.array(box), text: z.array(box) }),
  /** What is still to be recomputed. A correction is stored first, so closing the tab cannot lose it. */
  stale: z.array(z.enum(['artwork', 'readings', 'classes'])),
});

export type StoredDocument = z.infer<typeof documentSchema>;
export type StoredFigure = z.infer<typeof figureSchema> & { features: Float32Array[] };
export type Stale = StoredFigure['stale'][number];
export type FigureRef = Pick<StoredFigure, 'documentId' | 'id'>;
export type PanelRef = FigureRef & { box: z.infer<typeof box> };
/** Never changed, so an undone correction finds its earlier crop. */
export type StoredAssets = FigureAssets & FigureRef;

/** A lesson is two rows, since every write of a figure reads the model and none needs the pictures. */
export interface StoredModel extends Omit<Lesson, 'examples'> {
  id: string;
  /** Of each example. */
  labels: ClassLabel[];
}
export type StoredExamples = { id: string } & Pick<Lesson, 'examples'>;

export interface StoredFile {
  id: string;
  content: Blob;
}
