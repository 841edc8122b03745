/** A caller's options, checked and as plain data. */
import { z } from 'zod';
import { sha256 } from '../core/sha256.ts';
import { BUILD_INFO } from '../engine/build-info.ts';
import { generatorOf, type Generator } from '../engine/generator.ts';
import { FORMAT_KEYS } from '../export/format-keys.ts';
import type { TaughtModel } from '../stages/classes/learning/taught-model.ts';
import { readLesson, type Example } from '../stages/classes/lesson-file.ts';
import { STAGE_NAMES } from '../stages/list.ts';
import {
  BACKENDS,
  DEFAULT_SETTINGS,
  LOCALISERS,
  READERS,
  SCANS,
  TYPE_CLASSIFIERS,
  type Settings,
} from '../stages/settings.ts';
import type { AnalyseOptions, AnalyserOptions, FormatKey } from './types.ts';

/** As long as the digests of the shipped models. */
const DIGEST_CHARACTERS = 12;

/** A lesson's model serves only the classifier that it was fitted to. Any other needs its examples. */
export type TaughtRequest = { digest: string } & ({ model: TaughtModel } | { examples: Example[] });

export interface Request {
  settings: Settings;
  password?: string;
  taught?: TaughtRequest;
}

const settingsSchema = z.object({
  skip: z.array(z.enum(STAGE_NAMES)).default([]),
  reader: z.enum(READERS).default(DEFAULT_SETTINGS.reader),
  localiser: z.enum(LOCALISERS).default(DEFAULT_SETTINGS.localiser),
  scans: z.enum(SCANS).default(DEFAULT_SETTINGS.scans),
  typeClassifier: z.enum(TYPE_CLASSIFIERS).default(DEFAULT_SETTINGS.typeClassifier),
});

function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.infer<Schema> {
  const { data, error } = schema.safeParse(value);
  if (error) throw new TypeError(z.prettifyError(error));
  return data;
}

export const backendOf = (options: AnalyserOptions) =>
  checked(z.object({ backend: z.enum(['auto', ...BACKENDS]).default('auto') }), options).backend;

export const formatsOf = (formats: readonly FormatKey[]): FormatKey[] => checked(z.array(z.enum(FORMAT_KEYS)), formats);

/** Many files may share one lesson. */
const lessons = new WeakMap<Blob, Promise<TaughtRequest>>();

export async function requestOf({ password, taught, ...options }: AnalyseOptions): Promise<Request> {
  const settings = checked(settingsSchema, options);
  if (!taught) return { settings, password };
  if (settings.skip.includes('classes')) throw new TypeError('A lesson needs the classes, so do not skip them.');
  if (!lessons.has(taught)) lessons.set(taught, readTaught(taught));
  return { settings, password, taught: await lessons.get(taught) };
}

async function readTaught(file: Blob): Promise<TaughtRequest> {
  const { classifier, model, examples } = await readLesson(file);
  const usable = classifier === BUILD_INFO.models.classifier ? model : examples;
  const digest = (await sha256(new Blob([JSON.stringify(usable)]))).slice(0, DIGEST_CHARACTERS);
  return usable === model ? { digest, model } : { digest, examples };
}

/** What a record made for this request says of its making, but for the backend. */
export function generatorFor({ settings, taught }: Request): Generator {
  const generator = generatorOf(settings);
  return { ...generator, models: { ...generator.models, ...(taught && { taught: taught.digest }) } };
}
