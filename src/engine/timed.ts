/** Marks a stage in the browser's profiler, which is also where the speed benchmark reads it. */
export async function timed<Result>(stage: string, work: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await work();
  performance.measure(`stage: ${stage}`, { start });
  performance.clearMeasures(`stage: ${stage}`);
  return result;
}
