import type { Stage } from './stage.ts';

/** The stages that write what `stage` reads. */
export function sourcesOf(stage: Stage, all: readonly Stage[]): Stage[] {
  const reads = new Set<string>(stage.reads);
  return all.filter((other) => other !== stage && other.writes.some((field) => reads.has(field)));
}

/** Each stage after its sources, and otherwise as listed. */
export function inOrder(listed: readonly Stage[]): Stage[] {
  const ordered = new Set<Stage>();
  while (ordered.size < listed.length) {
    const waiting = listed.filter((stage) => !ordered.has(stage));
    const next = waiting.find((stage) => sourcesOf(stage, listed).every((source) => ordered.has(source)));
    if (!next) throw new Error(`These stages wait for each other: ${waiting.map(({ name }) => name).join(', ')}.`);
    ordered.add(next);
  }
  return [...ordered];
}
