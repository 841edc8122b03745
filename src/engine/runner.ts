/** The one runner: for documents and figures, for a first analysis and for every recomputation. */
import type { Networks } from '../core/network.ts';
import { sourcesOf } from '../stages/order.ts';
import { DEFAULT_SETTINGS, type Backend, type Settings } from '../stages/settings.ts';
import type { Stage, Tools } from '../stages/stage.ts';
import { BUILD_INFO } from './build-info.ts';
import { timed } from './timed.ts';

/** What made a result. */
export interface Recipe {
  version: string;
  /** The digests of the stage's models. */
  models: Record<string, string>;
  settings: Record<string, unknown>;
}

export interface Result<Fields> {
  /** A digest of the recipe and the inputs. The result is stale when they would give another. */
  stamp: string;
  /** Null while no run has given the fields. The backend is null for a stage without models. */
  made: (Recipe & { backend: string | null }) | null;
  fields: Partial<Fields>;
  /** Why the latest run failed, or empty if a stage that it reads did. The fields are then those of the run before. */
  failure?: string;
}

/** By the stages' names. */
export type Results<Fields> = Partial<Record<string, Result<Fields>>>;

/** A document or a figure, as the runner sees it. */
export interface Subject<S extends Stage, Fields> {
  stages: S[];
  stampOf(stage: S, results: Results<Fields>): string;
  execute(stage: S, results: Results<Fields>, tools: Tools): Promise<Partial<Fields>>;
}

export interface Orders {
  settings: Settings;
  /** The stages that have failed on this subject, with their messages. They are not tried again. */
  failed: Partial<Record<string, string>>;
}

export interface Workshop extends Omit<Tools, 'settings'> {
  backend: Backend;
  /** Is heard before the stage starts, so that whoever outlives this worker knows what it died of. */
  onStage: (name: string) => void | Promise<void>;
}

export function recipeOf({ version, models = [], settings = [] }: Stage, chosen: Settings): Recipe {
  return {
    version: String(version),
    models: Object.fromEntries(models.map((name) => [name, BUILD_INFO.models[name]])),
    settings: Object.fromEntries(settings.map((name) => [name, chosen[name] ?? DEFAULT_SETTINGS[name]])),
  };
}

/** Runs the stages that have no current result. An error ends the run; the caller may try again with it in `failed`. */
export async function runStages<S extends Stage, Fields>(
  subject: Subject<S, Fields>,
  earlier: Results<Fields>,
  { settings, failed }: Orders,
  { backend, onStage, networks, tesseract }: Workshop,
): Promise<Results<Fields>> {
  const results = { ...earlier };
  for (const name of settings.skip) delete results[name];
  for (const stage of subject.stages.filter(({ name }) => !settings.skip.includes(name))) {
    const { name } = stage;
    const stamp = subject.stampOf(stage, results);
    const isCutOff = sourcesOf(stage, subject.stages).some((source) => results[source.name]?.failure !== undefined);
    if (results[name]?.stamp === stamp && (results[name].failure !== '' || isCutOff)) continue;
    const failure = isCutOff ? '' : failed[name];
    if (failure !== undefined) {
      results[name] = failedResult(results[name], stamp, failure);
      continue;
    }
    await onStage(name);
    const tools = { networks: declared(stage, networks), tesseract, settings: { ...DEFAULT_SETTINGS, ...settings } };
    const fields = await timed(name, () => subject.execute(stage, results, tools));
    results[name] = { stamp, made: { ...recipeOf(stage, settings), backend: stage.models ? backend : null }, fields };
  }
  return results;
}

export function failedResult<Fields>(earlier: Result<Fields> | undefined, stamp: string, failure: string) {
  return { made: null, fields: {}, ...earlier, stamp, failure } satisfies Result<Fields>;
}

/** A model that a stage did not declare could change without its results going stale. */
const declared =
  (stage: Stage, networks: Networks): Networks =>
  (model) => {
    if (!stage.models?.includes(model)) throw new Error(`The ${stage.name} stage does not declare the ${model} model.`);
    return networks(model);
  };

export const failureOf = (stage: Stage, message: string): string => `${stage.activity} failed. ${message}`;
