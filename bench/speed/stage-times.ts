import type { Measures } from '../support.ts';

interface TraceEvent {
  name: string;
  /** "b" begins a measure and "e" ends it. */
  ph: string;
  /** In microseconds. */
  ts: number;
  /** The thread. */
  tid: number;
}

/** How long each stage was under way, summed over the workers. Measures that overlap in one worker count once. */
export function secondsByStage(trace: Buffer): Measures {
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] };
  const seconds: Measures = {};
  const open = new Map<string, { depth: number; since: number }>();
  const marks = traceEvents.filter(({ name, ph }) => name.startsWith('stage: ') && ['b', 'e'].includes(ph));
  for (const { name, ph, ts, tid } of marks.sort((a, b) => a.ts - b.ts)) {
    const { depth, since } = open.get(tid + name) ?? { depth: 0, since: ts };
    if (depth > 0) seconds[name] = (seconds[name] ?? 0) + (ts - since) / 1e6;
    open.set(tid + name, { depth: depth + (ph === 'b' ? 1 : -1), since: ts });
  }
  return seconds;
}
