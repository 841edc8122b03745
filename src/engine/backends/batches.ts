/** A GPU takes about as long for a batch as for one input, so inputs that are asked for together go together. */
import { formOf, type Input, type Tensor } from '../../core/network.ts';

const MOST_INPUTS = 16;
/** In one run, which keeps its buffers within what every GPU allows. */
const MOST_VALUES = 4_000_000;

/** One input for the model of that name. */
export interface Task {
  name: string;
  input: Input;
}

type All<Item, Result> = (items: Item[]) => Promise<Result[]>;

/** Gives `runAll` the items that come in one tick, or while it is busy. */
export function gathered<Item, Result>(runAll: All<Item, Result>): (item: Item) => Promise<Result> {
  const waiting: Item[] = [];
  let round: Promise<Result[]> = Promise.resolve([]);
  const start = () => runAll(waiting.splice(0));
  return async (item) => {
    if (waiting.length === 0) round = round.then(start, start);
    const place = waiting.push(item) - 1;
    return (await round)[place];
  };
}

/** Stacks the tasks that have one model and shape. */
export async function runStacked(tasks: Task[], runAll: All<Task, Tensor[]>): Promise<Tensor[][]> {
  const kinds = Map.groupBy(tasks, ({ name, input }) => `${name} ${formOf(input)}`);
  const batches = [...kinds.values()].flatMap((alike) => {
    const most = Math.max(1, Math.min(MOST_INPUTS, Math.floor(MOST_VALUES / alike[0].input.data.length)));
    return Array.from({ length: Math.ceil(alike.length / most) }, (_, i) => alike.slice(i * most, (i + 1) * most));
  });
  const outputs: Tensor[][] = [];
  while (outputs.length < batches.length) {
    let values = 0;
    const round = batches
      .slice(outputs.length)
      .filter((batch, i) => (values += batch.length * batch[0].input.data.length) <= MOST_VALUES || i === 0);
    outputs.push(...(await runAll(round.map(stacked))));
  }
  return tasks.map((task) => {
    const batch = batches.findIndex((it) => it.includes(task));
    return outputs[batch].map((output) => partOf(output, batches[batch].indexOf(task), batches[batch].length));
  });
}

function stacked(tasks: Task[]): Task {
  const { name, input } = tasks[0];
  const data = new ('unit' in input ? Uint8Array : Float32Array)(tasks.length * input.data.length);
  tasks.forEach((task, i) => data.set(task.input.data, i * input.data.length));
  return { name, input: { ...input, shape: input.shape.with(0, tasks.length * input.shape[0]), data } as Input };
}

function partOf({ shape: [count, ...rest], data }: Tensor, index: number, parts: number): Tensor {
  const length = data.length / parts;
  return { shape: [count / parts, ...rest], data: data.slice(index * length, (index + 1) * length) };
}
