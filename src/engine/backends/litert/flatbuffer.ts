/** Writes a graph in LiteRT's file format. Fields stand in the order of its schema, version 3. */
import { Builder } from 'flatbuffers';

type Field = { byte: number } | { int: number } | { float: number } | { offset: number } | null;

export interface LiteTensor {
  shape: number[];
  /** Of a constant. */
  data?: Float32Array | Int32Array | Int8Array;
  /** Of 8-bit values, and of the biases that go with them. A value stands for `scale` × (value − `zero`). */
  steps?: { scales: Float32Array; zero: number; axis: number };
  isUnsigned?: boolean;
}

export interface LiteOperator {
  code: number;
  inputs: LiteTensor[];
  output: LiteTensor;
  options?: { kind: number; fields: Field[] };
}

export interface LiteGraph {
  input: LiteTensor;
  operators: LiteOperator[];
  outputs: LiteTensor[];
}

const SCHEMA_VERSION = 3;
const TYPES = { float32: 0, int32: 2, uint8: 3, int8: 9 };
const ALIGNMENT = 16;

export function toFlatbuffer({ input, operators, outputs }: LiteGraph): Uint8Array {
  const tensors = [...new Set([input, ...operators.flatMap(({ inputs, output }) => [...inputs, output])])];
  const builder = new Builder(
    tensors.reduce(
      (bytes, { data, steps }) => bytes + (data?.byteLength ?? 0) + 12 * (steps?.scales.length ?? 0) + 512,
      1024,
    ),
  );
  builder.forceDefaults(true);

  function table(...fields: Field[]): number {
    builder.startObject(fields.length);
    fields.forEach((field, slot) => {
      if (!field) return;
      if ('byte' in field) builder.addFieldInt8(slot, field.byte, 0);
      else if ('int' in field) builder.addFieldInt32(slot, field.int, 0);
      else if ('float' in field) builder.addFieldFloat32(slot, field.float, 0);
      else builder.addFieldOffset(slot, field.offset, 0);
    });
    return builder.endObject();
  }
  function tables(items: number[]): Field {
    builder.startVector(4, items.length, 4);
    for (const item of items.toReversed()) builder.addOffset(item);
    return { offset: builder.endVector() };
  }
  /** Copied whole as bytes, and then given its count of items. */
  function values(data: ArrayBufferView & { length: number }, length = data.length): Field {
    builder.prep(ALIGNMENT, data.byteLength);
    const offset = builder.createByteVector(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    builder.dataBuffer().writeInt32(builder.dataBuffer().capacity() - offset, length);
    return { offset };
  }
  const places = new Map(tensors.map((tensor, place) => [tensor, place]));
  const indices = (some: LiteTensor[]) => values(Int32Array.from(some, (tensor) => places.get(tensor)!));

  // The format keeps buffer 0 empty.
  const buffers = [table(), ...tensors.map(({ data }) => (data ? table(values(data, data.byteLength)) : table()))];
  function quantisation({ scales, zero, axis }: NonNullable<LiteTensor['steps']>): Field {
    const zeros = new BigInt64Array(scales.length).fill(BigInt(zero));
    return { offset: table(null, null, values(scales), values(zeros), null, null, { int: axis }) };
  }
  const tensorTables = tensors.map(({ shape, data, steps, isUnsigned }, place) => {
    const type = TYPES[data instanceof Int32Array ? 'int32' : isUnsigned ? 'uint8' : steps ? 'int8' : 'float32'];
    const name = { offset: builder.createString(`t${place}`) };
    return table(
      values(Int32Array.from(shape)),
      { byte: type },
      { int: place + 1 },
      name,
      steps ? quantisation(steps) : null,
    );
  });
  const codes = [...new Set(operators.map(({ code }) => code))];
  const operatorTables = operators.map(({ code, inputs, output, options }) =>
    table(
      { int: codes.indexOf(code) },
      indices(inputs),
      indices([output]),
      ...(options ? [{ byte: options.kind }, { offset: table(...options.fields) }] : []),
    ),
  );
  const graph = table(tables(tensorTables), indices([input]), indices(outputs), tables(operatorTables));
  const codeTables = codes.map((code) => table({ byte: code }, null, { int: 1 }, { int: code }));
  builder.finish(table({ int: SCHEMA_VERSION }, tables(codeTables), tables([graph]), null, tables(buffers)), 'TFL3');
  return builder.asUint8Array();
}
