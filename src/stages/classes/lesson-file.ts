/** What a user has taught, as the library keeps it and as a taught file holds it. */
import { z } from 'zod';
import { isClassLabel, type ClassLabel } from '../../record/class-label.ts';
import { InputError } from '../../core/errors.ts';
import type { SvmNode } from './learning/svm.ts';

const FORMAT = 'figlens-taught';
const VERSION = 1;
const MAX_MEGABYTES = 100;
/** Two groups, a class, and one that is named under it. */
const MAX_LEVELS = 4;

const numbers = z.array(z.number()).min(1);
const labelSchema = z.custom<ClassLabel>((it) => typeof it === 'string' && isClassLabel(it), 'This is not a class');
const svmSchema = z.object({ weights: numbers, bias: z.number(), slope: z.number(), intercept: z.number() });
const nodesSchema = (levels: number): z.ZodType<SvmNode[]> =>
  z.array(
    levels ? z.object({ name: z.string(), svm: svmSchema.nullable(), children: nodesSchema(levels - 1) }) : z.never(),
  );
const weightsOf = (nodes: SvmNode[]): number[][] =>
  nodes.flatMap(({ svm, children }) => [...(svm ? [svm.weights] : []), ...weightsOf(children)]);

const modelSchema = z
  .object({
    classes: z.array(z.object({ label: labelSchema, centre: numbers, leastCosine: z.number() })).min(1),
    origin: numbers,
    nodes: nodesSchema(MAX_LEVELS),
  })
  .refine(
    ({ classes, origin, nodes }) =>
      [...classes.map(({ centre }) => centre), ...weightsOf(nodes)].every(({ length }) => length === origin.length),
    'Its vectors differ in length',
  );

const exampleSchema = z.object({
  /** Names the panel: its document's id, a slash, and its own. */
  id: z.string(),
  label: labelSchema,
  /** A JPEG. Pictures outlast a classifier, and features do not. */
  picture: z.base64().startsWith('/9j/'),
  /** It came from a file, so no label in this library stands behind it. */
  imported: z.literal(true).optional(),
});

const headSchema = z.object({ format: z.literal(FORMAT), version: z.int() });
const lessonSchema = z.object({
  /** The digest of the classifier whose features the model takes. */
  classifier: z.string(),
  model: modelSchema,
  examples: z.array(exampleSchema).min(1),
});

export type Example = z.infer<typeof exampleSchema>;
export type Lesson = z.infer<typeof lessonSchema>;

export const lessonFile = (lesson: Lesson): Blob =>
  new Blob([JSON.stringify({ format: FORMAT, version: VERSION, ...lesson })], { type: 'application/json' });

export async function readLesson(file: Blob): Promise<Lesson> {
  if (file.size > MAX_MEGABYTES * 1e6) throw new InputError(`A taught file holds at most ${MAX_MEGABYTES} MB.`);
  const json = parseJson(await file.text());
  const head = headSchema.safeParse(json);
  if (!head.success) throw new InputError('This is not a file of what Figlens was taught, or it was cut short.');
  if (head.data.version > VERSION) throw new InputError('A newer Figlens wrote this file. Update Figlens to use it.');
  const { data, error } = lessonSchema.safeParse(json);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`This taught file is damaged at ${z.core.toDotPath(path)}. ${message}.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
