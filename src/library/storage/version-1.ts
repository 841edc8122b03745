/** Version 1 kept each figure with its corrections worked in. Here they are parted again. */
import { z } from 'zod';
import { quadOf } from '../../core/geometry.ts';
import { identifyLines, identifyPanels } from '../../engine/figure/identify.ts';
import { covers, type Placed } from '../../engine/figure/parts.ts';
import { CROP, newState, type Computed, type FigureState } from '../../engine/figure/state.ts';
import type { Result } from '../../engine/runner.ts';
import { lineEdit, panelEdit, type Edit } from '../../record/corrections.ts';
import { recordSchema, type Identified } from '../../record/schema.ts';
import type { KeptFigure, StoredDocument } from './rows.ts';

const figure = recordSchema.shape.figures.element;
const { box } = figure.shape;
const id = z.string().regex(/^[\da-f-]+$/);

export const oldFigureSchema = z.object({
  documentId: id,
  id,
  order: z.number(),
  origin: figure.pick({ page: true, box: true }),
  figure,
  classifier: z.string().optional(),
  assetsId: id.nullable(),
  /** Named the latest correction. */
  revision: id.nullable(),
  deleted: z.boolean(),
  /** Where panels and lines were moved away or deleted. */
  erased: z.object({ panels: z.array(box), text: z.array(box) }),
});

export type OldFigure = z.infer<typeof oldFigureSchema> & { features: Float32Array[] };

/** The figures of one document, in the order given. Their results are stale, and stand until they are renewed. */
export function upgradeFigures(rows: OldFigure[], document: StoredDocument): KeptFigure[] {
  const taken = new Set<string>();
  const inOrder = rows.toSorted(
    (a, b) => Number(a.deleted) - Number(b.deleted) || a.origin.page - b.origin.page || a.order - b.order,
  );
  const upgraded = new Map(inOrder.map((row) => [row, upgradeFigure(row, document, taken)]));
  return rows.map((row) => upgraded.get(row)!);
}

function upgradeFigure(row: OldFigure, { head }: StoredDocument, taken: Set<string>): KeptFigure {
  const { number, partOf, page, rotation, caption, mentions, type } = row.figure;
  const found = { number, ...(partOf && { partOf }), page, box: row.origin.box, rotation, caption, mentions };
  const blank = newState(found, taken);
  const [panels, text] = [identifyPanels(row.figure.panels, [], blank), identifyLines(row.figure.text, [], blank)];
  // A corrected figure was passed over by later analyses, so the document's settings need not be its own.
  const setting = (name: string) => (row.revision ? null : (head?.generator.settings[name] ?? null));
  const result = (fields: Computed, settings: string[] = [], models = {}): Result<Computed> => ({
    stamp: '',
    made: {
      version: '0',
      models,
      settings: Object.fromEntries(settings.map((it) => [it, setting(it)])),
      backend: null,
    },
    fields,
  });
  const verdicts = panels.map(({ id, modality }, i) => {
    return [id, { modality: modality?.untaught ?? modality, features: row.features[i] }] as const;
  });
  const results: FigureState['results'] = {
    [CROP]: result({ box: row.figure.box }),
    text: result({ text: text.map(unmarked) }, ['reader', 'localiser']),
    panels: result({ panels: panels.map((panel) => ({ ...unmarked(panel), modality: null })) }),
    classes: result({ byPanel: Object.fromEntries(verdicts) }, [], { classifier: row.classifier ?? '' }),
    type: result({ typeVerdict: (head?.generator.settings.typeClassifier ?? 'panels') === 'panels' ? null : type }, [
      'typeClassifier',
    ]),
  };
  const edits = [
    ...figureEdits(row, blank.id),
    ...panels.flatMap((panel) => partEdit(panelEdit(panel), panel, panels)),
    ...text.flatMap((line) => partEdit(lineEdit(line), line, text)),
  ];
  const taught = panels.flatMap(({ id, modality }) => {
    const { untaught, ...own } = modality ?? {};
    return untaught ? [[id, own]] : [];
  });
  return {
    ...{ ...blank, results, documentId: row.documentId, order: row.order, assetsId: row.assetsId },
    corrections: edits.map((edit, index) => ({ id: `${row.revision}/${index}`, ...edit })),
    taught: Object.fromEntries(taught) as KeptFigure['taught'],
  };
}

function unmarked<Part extends { edited?: string[] }>({ edited, ...part }: Part): Omit<Part, 'edited'> {
  return part;
}

function figureEdits({ figure, erased, deleted }: OldFigure, figureId: string): Edit[] {
  const values: Record<string, unknown> = { ...figure, caption: figure.caption?.text ?? '' };
  const gone = (of: string, seen: Placed, index: number): Edit => ({
    ...{ of, part: `${figureId}-gone-${of}${index}`, seen, removes: true },
  });
  return [
    // That panels or lines were added is known, but not which. The removal of nothing keeps that mark.
    ...(figure.edited ?? []).map((name) =>
      ['panels', 'text'].includes(name)
        ? gone(name, { box: [0, 0, 0, 0] }, -1)
        : { of: 'figure', set: { [name]: values[name] } },
    ),
    ...erased.panels.map((box, index) => gone('panels', { box }, index)),
    ...erased.text.map((box, index) => gone('text', { quad: quadOf(box) }, index)),
    ...(deleted ? [{ of: 'figure', removes: true as const }] : []),
  ];
}

function partEdit<Part extends Identified<Placed & { edited?: string[] }>>(
  edit: Edit,
  part: Part,
  all: Part[],
): Edit[] {
  if (!part.edited) return [];
  const set = Object.fromEntries(part.edited.map((name) => [name, part[name as keyof Part]]));
  return [{ ...edit, set, spares: all.filter((other) => other !== part && covers(part, other)).map(({ id }) => id) }];
}
