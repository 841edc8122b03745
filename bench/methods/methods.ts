/** Scores the published methods beside the defaults, group by group. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareClassifiers } from './classifiers.ts';
import type { Comparison, Folders } from './comparison.ts';
import { compareLocalisers } from './localisers.ts';
import { drawCurves, drawScores } from './plots.ts';
import { markdownTable, scoredOf } from './table.ts';
import { compareTypeClassifiers } from './type-classifiers.ts';

export interface MethodsOptions {
  papers?: string;
  text?: string;
  panels?: string;
  networks?: string;
  out: string;
}

interface Group {
  /** The option that names its test set. */
  data: 'papers' | 'text' | 'panels';
  compare: (folders: Folders) => Promise<Comparison>;
}

export const GROUPS: Record<string, Group> = {
  types: { data: 'papers', compare: compareTypeClassifiers },
  classifiers: { data: 'panels', compare: compareClassifiers },
  localisers: { data: 'text', compare: compareLocalisers },
};

export async function benchMethods(chosen: string[], options: MethodsOptions): Promise<void> {
  const names = chosen.length > 0 ? chosen : Object.keys(GROUPS);
  const missing = names.find((name) => !options[GROUPS[name].data]);
  if (missing) throw new Error(`Give --${GROUPS[missing].data} for the group "${missing}", or name the groups to run.`);
  for (const name of names) {
    const scratch = join(options.out, name);
    mkdirSync(scratch, { recursive: true });
    const { data, compare } = GROUPS[name];
    const comparison = await compare({ data: options[data]!, networks: options.networks, scratch });
    const { rows, curves = [] } = comparison;
    writeFileSync(`${scratch}.json`, JSON.stringify(comparison, null, 2));
    if (scoredOf(rows).length > 0) writeFileSync(`${scratch}.svg`, drawScores(rows));
    if (curves.length > 0) writeFileSync(`${scratch}-curves.svg`, drawCurves(curves));
    console.log(`## ${name}\n\n${markdownTable(rows)}\n`);
  }
  console.log(`The plots are in ${options.out}`);
}
