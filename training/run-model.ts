/** Runs the exported model in the folder given on the JSON tensor from standard input, and prints its outputs. */
import { json } from 'node:stream/consumers';
import { loadNetwork } from '../bench/load-network.ts';

const { shape, data } = (await json(process.stdin)) as { shape: number[]; data: number[] };
const network = await loadNetwork(process.argv[2]);
const outputs = await network({ shape, data: Float32Array.from(data) });
console.log(JSON.stringify(outputs.map((output) => ({ shape: output.shape, data: [...output.data] }))));
