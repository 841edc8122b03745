/** Takes an open document through the document stages. They are quick, so they always run together. */
import { downloaded } from '../core/errors.ts';
import { recordSchema, type FoundFigure, type Head, type Problem } from '../record/schema.ts';
import type { Contents } from '../sources/document.ts';
import { DOCUMENT_STAGES } from '../stages/list.ts';
import type { DocumentFields, DocumentStage, DocumentTools, RunDocument } from '../stages/stage.ts';
import { generatorOf } from './generator.ts';
import { failureOf, runStages, type Orders, type Results, type Subject, type Workshop } from './runner.ts';

const MODULES = import.meta.glob<{ run: RunDocument<DocumentStage> }>('../stages/*/run-document.ts');

export const loadDocumentStage = ({ name }: DocumentStage) =>
  downloaded(MODULES[`../stages/${name}/run-document.ts`]());

export interface Layout {
  head: Head;
  figures: FoundFigure[];
}

export async function runDocument(
  { contents, source }: { contents: Contents; source: Head['source'] },
  orders: Orders,
  { onPage, lost, ...workshop }: Workshop & Pick<DocumentTools, 'onPage' | 'lost'>,
): Promise<Layout> {
  const subject: Subject<DocumentStage, DocumentFields> = {
    stages: DOCUMENT_STAGES,
    stampOf: () => '',
    async execute(stage, results, tools) {
      const { run } = await loadDocumentStage(stage);
      return run({ ...merged(results), contents }, { ...tools, onPage, lost });
    },
  };
  const results = await runStages(subject, {}, orders, workshop);
  const { figures = [], ...fields } = merged(results);
  const problems = DOCUMENT_STAGES.flatMap((stage): Problem[] => {
    const { failure, fields } = results[stage.name] ?? {};
    return failure ? [{ page: null, message: failureOf(stage, failure), failed: true }] : (fields?.problems ?? []);
  });
  const recorded = Object.fromEntries(Object.entries(fields).filter(([name]) => name in recordSchema.shape));
  const generator = generatorOf(orders.settings);
  const head: Head = { schemaVersion: 1, ...recorded, source: { ...source, ...fields.source }, generator, problems };
  return { head, figures };
}

const merged = (results: Results<DocumentFields>): Partial<DocumentFields> =>
  Object.assign({}, ...Object.values(results).map((result) => result?.fields)) as Partial<DocumentFields>;
