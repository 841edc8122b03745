/** What a record says of its making. */
import { isEqual } from 'ohash';
import type { Head } from '../record/schema.ts';
import { CROP_VERSION } from '../sources/crop.ts';
import { STAGES } from '../stages/list.ts';
import { DEFAULT_SETTINGS, type Settings } from '../stages/settings.ts';
import { BUILD_INFO } from './build-info.ts';
import type { Results } from './runner.ts';

export type Generator = Head['generator'];

/** What this build sets out to make with `settings`. */
export function generatorOf(settings: Settings): Generator {
  const skip = STAGES.flatMap(({ name }) => (settings.skip.includes(name) ? name : []));
  const versions = STAGES.flatMap(({ name, version }) => (skip.includes(name) ? [] : [[name, String(version)]]));
  return {
    ...BUILD_INFO,
    stages: { crop: String(CROP_VERSION), ...Object.fromEntries(versions) } as Generator['stages'],
    settings: { ...DEFAULT_SETTINGS, ...settings, skip },
  };
}

/** Whether some stage or model has changed since `generator` made a record. */
export function isOutdated({ stages, models }: Generator, settings: Settings): boolean {
  const present = generatorOf(settings);
  return !isEqual(stages, present.stages) || !isEqual(models, present.models);
}

/** Keeps only the claims that hold for every figure, and names the backend. */
export function asMade(planned: Generator, figures: { results: Results<unknown> }[]): Generator {
  const [stages, settings] = [{ ...planned.stages }, { ...planned.settings }];
  const backends = new Set<string>();
  for (const [name, result] of figures.flatMap(({ results }) => Object.entries(results))) {
    if (!result?.made) continue;
    const { version, backend } = result.made;
    if (name in stages && stages[name] !== version) stages[name] = null;
    for (const [key, value] of Object.entries(result.made.settings)) {
      if (key in settings && settings[key] !== value) settings[key] = null;
    }
    if (backend) backends.add(backend);
  }
  const [backend = null] = backends.size > 1 ? ['mixed'] : backends;
  return { ...planned, ...(planned.stages && { stages }), settings, backend };
}
