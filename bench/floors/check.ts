/**
 * Scores a fixed sample of real papers and figures, and fails when a score falls under its floor.
 * The argument is the folder that holds the sets (`data/`) and their scorer (`tools/score.mjs`).
 */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run } from '../support.ts';
import samples from './floors.json' with { type: 'json' };

interface Sample {
  task: string;
  truth: string;
  /** All that the truth names, if left out. */
  files?: string[];
  floors: Partial<Record<string, number>>;
}

const OUT = 'out/floors';
const [shared] = process.argv.slice(2);

const checks = (samples as Sample[]).map(({ task, truth, files, floors }, index) => {
  const path = join(shared, 'data', truth);
  const whole = JSON.parse(readFileSync(path, 'utf8')) as Record<string, unknown>;
  const names = files ?? Object.keys(whole);
  return {
    title: `${truth} (${task})`,
    inputs: names.map((name) => join(dirname(path), name)),
    truth: { path: join(OUT, `truth-${index}.json`), part: Object.fromEntries(names.map((it) => [it, whole[it]])) },
    task,
    least: Object.entries(floors).flatMap(([name, floor]) => ['--min', `${name}=${floor}`]),
  };
});

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT, { recursive: true });
const inputs = checks.flatMap(({ inputs }) => inputs);
let holds = await run([process.execPath, 'dist/cli/figlens.js', 'analyse', ...inputs, '--out', OUT]).finished;
for (const { title, truth, task, least } of checks) {
  console.error(title);
  writeFileSync(truth.path, JSON.stringify(truth.part));
  const scored = await run([process.execPath, join(shared, 'tools/score.mjs'), task, truth.path, OUT, ...least])
    .finished;
  holds &&= scored;
}
process.exitCode = holds ? 0 : 1;
