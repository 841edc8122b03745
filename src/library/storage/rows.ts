/** What the library keeps, in IndexedDB and in a library file alike. `version-1.ts` brings older rows to this form. */
import { z } from 'zod';
import type { FigureState } from '../../engine/figure/state.ts';
import type { FigureAssets } from '../../engine/types.ts';
import type { ClassLabel } from '../../record/class-label.ts';
import type { Correction } from '../../record/corrections.ts';
import { recordSchema, type Figure, type Head, type Panel } from '../../record/schema.ts';
import type { TaughtClasses } from '../../stages/classes/taught-classes.ts';
import { LOCALISERS, READERS, SCANS, TYPE_CLASSIFIERS } from '../../stages/settings.ts';
import type { Lesson } from '../../stages/classes/lesson-file.ts';

export const FORMAT_VERSION = 2;
/** There is one lesson. It is stored and announced as if it were a document of this id. */
export const LESSON_ID = 'lesson';

const fields = z.record(z.string(), z.unknown());

export const correctionSchema = z.object({
  id: z.string(),
  of: z.string(),
  part: z.string().optional(),
  seen: fields.optional(),
  spares: z.array(z.string()).optional(),
  set: fields.optional(),
  adds: z.literal(true).optional(),
  removes: z.literal(true).optional(),
}) satisfies z.ZodType<Correction>;

export const documentSchema = z.object({
  /** The SHA-256 of the file. */
  id: z.string().regex(/^[\da-f]+$/),
  name: z.string(),
  addedAt: z.number(),
  /** A document is `waiting` until its analysis ends, so an interrupted one starts again by itself. */
  status: z.enum(['waiting', 'done', 'cancelled', 'locked', 'failed']),
  /** Why it is locked or has failed. */
  message: z.string().nullable(),
  /** Those that it is to be analysed with. Each result names those that made it. */
  settings: z.object({
    skip: z.array(z.string()),
    reader: z.enum(READERS),
    localiser: z.enum(LOCALISERS).optional(),
    scans: z.enum(SCANS).optional(),
    typeClassifier: z.enum(TYPE_CLASSIFIERS).optional(),
  }),
  /** As computed, once an analysis has ended well. */
  head: recordSchema.omit({ figures: true }).nullable() satisfies z.ZodType<Head | null>,
  /** Of the head. */
  corrections: z.array(correctionSchema).optional(),
});

export type StoredDocument = z.infer<typeof documentSchema>;

/** What cannot be derived. */
export interface KeptFigure extends FigureState {
  documentId: string;
  /** Sorts the figures of a page. */
  order: number;
  /** The user drew it, and it lasts only as long as that correction. */
  isDrawn?: boolean;
  /** Null until a drawn figure has been cropped. */
  assetsId: string | null;
  /** Kept, since a lesson cannot judge the features of another classifier. */
  taught: TaughtClasses;
}

/** The store derives the rest whenever a figure is written. */
export interface StoredFigure extends KeptFigure {
  figure: Figure;
  /** A deleted figure stays, so that a later analysis does not bring it back. */
  deleted: boolean;
  /** Whether a stage has still to run. A correction is stored first, so closing the tab cannot lose it. */
  stale: boolean;
}

export type FigureRef = Pick<StoredFigure, 'documentId' | 'id'>;
export type PanelRef = FigureRef & Pick<Panel, 'box'> & { panel: string };
/** Never changed: other pictures get another id. */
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
