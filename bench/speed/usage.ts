/** Wall time, processor time and peak memory of a process and all its descendants. Reads Linux's /proc. */
import { readdirSync, readFileSync } from 'node:fs';
import { sum } from '../../src/core/collections.ts';
import type { Measures } from '../support.ts';

const SAMPLE_MS = 500;
const TICKS_PER_SECOND = 100;

export async function measureUsage(root: number, finished: Promise<unknown>): Promise<Measures> {
  const started = performance.now();
  const ticksBefore = new Map(family(root).map((pid) => [pid, ticksOf(pid)]));
  const ticks = new Map<number, number>();
  const memory: number[] = [];
  const sample = (): void => {
    const pids = family(root);
    for (const pid of pids) ticks.set(pid, Math.max(ticks.get(pid) ?? 0, ticksOf(pid) - (ticksBefore.get(pid) ?? 0)));
    // A page's browser is the benchmark's own child.
    memory.push(sum(pids, (pid) => (pid === process.pid ? 0 : megabytesOf(pid))));
  };
  const timer = setInterval(sample, SAMPLE_MS);
  await finished.finally(() => clearInterval(timer));
  const seconds = (performance.now() - started) / 1000;
  sample();
  return {
    seconds,
    'processor seconds': sum([...ticks.values()], (spent) => spent) / TICKS_PER_SECOND,
    'peak MB': Math.max(...memory),
    'peak MB, first half': Math.max(0, ...memory.slice(0, memory.length / 2)),
  };
}

/** A process may end at any moment, taking its files with it. */
function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const readProc = (path: string): string => orNothing(() => readFileSync(`/proc/${path}`, 'utf8')) ?? '';

function family(pid: number): number[] {
  const threads = orNothing(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  const children = threads.flatMap((thread) => readProc(`${pid}/task/${thread}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.map(Number).flatMap(family)];
}

function ticksOf(pid: number): number {
  const [user, system] = readProc(`${pid}/stat`).split(') ').at(-1)!.split(' ').slice(11, 13);
  return Number(user ?? 0) + Number(system ?? 0);
}

/** The proportional set size, which counts a page that processes share only once. */
const megabytesOf = (pid: number): number =>
  Number(/^Pss:\s+(\d+)/m.exec(readProc(`${pid}/smaps_rollup`))?.[1] ?? 0) / 1000;
