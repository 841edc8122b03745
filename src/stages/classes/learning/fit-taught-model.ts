/** Fits the hierarchical SVM to a user's labels, against the rest of the library. */
import { isUnder, partsOf, type ClassLabel } from '../../../record/class-label.ts';
import { moments } from '../../../core/statistics.ts';
import { pathOf, type ClassCode } from '../../../record/taxonomy.ts';
import { findLookAlikes, type Standing } from './look-alikes.ts';
import { shuffled } from './random.ts';
import { fitHierarchy } from './svm.ts';
import type { Reach, TaughtModel } from './taught-model.ts';
import { directionFrom, dot, meanOf, unit } from './vectors.ts';

/** These bound the time that a fit takes. */
const MOST = { others: 1000, examplesPerClass: 200 };
const SVM = { cost: 1, balanced: true };
/** The mean of a few panels is drawn towards zero as if by this many more, so that none lies right on it. */
const ORIGIN_PRIOR = 5;
/** How far a class reaches, in standard deviations of its examples. It is less where the SVMs have seen little else. */
const REACH = { wide: 4, narrow: 1.5, leastRivals: 20, loneCosine: 0.8, leastSpread: 0.2 };
const REST = 'rest';

export interface Taught {
  label: ClassLabel;
  features: Float32Array;
}

export interface Other {
  verdict: ClassCode;
  features: Float32Array;
}

/** Features are of unit length. There must be one example at least; `library` may be empty. */
export function fitTaughtModel(labelled: Taught[], library: Other[]): TaughtModel {
  const labels = [...new Set(labelled.map(({ label }) => label))].sort();
  const taught = labels.flatMap((label) =>
    shuffled(labelled.filter((it) => it.label === label)).slice(0, MOST.examplesPerClass),
  );
  const others = shuffled(library).slice(0, MOST.others);
  const all = [...taught, ...others].map(({ features }) => features);
  const origin = meanOf(all).map((value) => (value * all.length) / (all.length + ORIGIN_PRIOR));
  const withRow = <Panel extends Taught | Other>(panel: Panel) => ({
    ...panel,
    row: directionFrom(origin, panel.features),
  });
  const [examples, rest] = [taught.map(withRow), others.map(withRow)];

  const samples = [...examples, ...labelOthers(labels, examples, rest)];
  const sampleLabels = samples.map(({ label }) => label);

  // A panel without features stands for whatever the library lacks, so that even a lone class has a rival.
  const rows = [...rowsOf(samples), directionFrom(origin, new Float32Array(origin.length))];
  const nodes = fitHierarchy(rows, [...prunedPaths(sampleLabels, labels), [REST]], SVM);
  const classes = labels.map((label) => {
    const { code, subclass } = partsOf(label);
    const rivals = sampleLabels.filter((other) => other !== label && (!subclass || isUnder(other, code)));
    return reachOf(label, samples, rivals.length < REACH.leastRivals ? REACH.narrow : REACH.wide);
  });
  return { classes, origin: [...origin], nodes };
}

type WithRow<Panel> = Panel & { row: Float32Array };

const rowsOf = (panels: WithRow<object>[]): Float32Array[] => panels.map(({ row }) => row);

/** Look-alikes get the taught class and the rest their verdicts. The doubtful, and those of two classes, are left out. */
function labelOthers(labels: ClassLabel[], examples: WithRow<Taught>[], others: WithRow<Other>[]): WithRow<Taught>[] {
  const found = labels.map((label) => ({ label, standings: standingsOf(label, examples, others) }));
  return others.flatMap((other, i) => {
    const claims = found.filter(({ standings }) => standings[i] !== 'outsider');
    if (!claims.length) return { ...other, label: other.verdict };
    return claims.length === 1 && claims[0].standings[i] === 'member' ? { ...other, label: claims[0].label } : [];
  });
}

/** A panel that has the class from the classifier already is no rival of it, and keeps its verdict. */
function standingsOf(label: ClassLabel, examples: WithRow<Taught>[], others: WithRow<Other>[]): Standing[] {
  const unknown = others.filter(({ verdict }) => verdict !== label);
  const found = findLookAlikes({
    examples: rowsOf(examples.filter((it) => it.label === label)),
    refused: rowsOf(examples.filter((it) => it.label !== label)),
    unknown: rowsOf(unknown),
  });
  const { centre, leastCosine } = reachOf(label, examples, REACH.narrow);
  const standings = new Map(
    unknown.map((it, i) => [it, found?.[i] ?? (dot(centre, it.features) >= leastCosine ? 'member' : 'outsider')]),
  );
  return others.map((other) => standings.get(other) ?? 'outsider');
}

function reachOf(label: ClassLabel, examples: Taught[], deviations: number): Reach {
  const rows = examples.filter((it) => it.label === label).map(({ features }) => features);
  const mean = meanOf(rows);
  const centre = [...unit(mean)];
  if (rows.length === 1) return { label, centre, leastCosine: REACH.loneCosine };
  const toTheRest = (row: Float32Array) => dot(row, unit(mean.map((value, i) => value - row[i] / rows.length)));
  const { mean: usual, spread } = moments(Float32Array.from(rows, toTheRest));
  const leastCosine = usual - deviations * Math.max(spread, REACH.leastSpread * (1 - usual));
  return { label, centre, leastCosine: Math.min(leastCosine, REACH.loneCosine) };
}

const fullPath = (label: ClassLabel): string[] => [...pathOf(partsOf(label).code), label];

/** Only the branches that lead to a taught class need SVMs. The others at each node are lumped together. */
function prunedPaths(labels: ClassLabel[], taught: ClassLabel[]): string[][] {
  const needed = taught.map(fullPath);
  return labels.map(fullPath).map((path) => {
    const stray = path.findIndex((node, depth) => !needed.some((kept) => kept[depth] === node));
    return stray < 0 ? path : [...path.slice(0, stray), REST];
  });
}
