/** Damaged files must end in a result or in a message with the cause: never a hang, a crash or silence. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fontkit from '@pdf-lib/fontkit';
import * as fc from 'fast-check';
import { decodePDFRawStream, PDFDocument, PDFName, PDFRawStream } from 'pdf-lib';
import sharp, { type Sharp } from 'sharp';
import { recordSchema } from '../src/record/schema.ts';
import { analyseCommand, printTable } from './support.ts';

const [FILES, RESULTS] = ['out/mutations/files', 'out/mutations/results'];
const SEED = 9;
/** Every message about a file ends with what to do; an internal error does not. */
const ADVICE = /\. (Download|Save|Sign in|Scale|Split|Give)[^.]*\.$/;

type Mutation = (bytes: Buffer, at: number, size: number) => Buffer;

const splice = (bytes: Buffer, from: number, to: number, insert: Uint8Array = Buffer.alloc(0)): Buffer =>
  Buffer.concat([bytes.subarray(0, from), insert, bytes.subarray(to)]);

const MUTATIONS: Mutation[] = [
  (bytes, at) => bytes.subarray(0, at),
  (bytes, at, size) => splice(bytes, at, at + size),
  (bytes, at, size) => splice(bytes, at, at + size, Buffer.alloc(size)),
  (bytes, at, size) => splice(bytes, at, at, bytes.subarray(at, at + size)),
  (bytes, at, size) => splice(bytes, at % 200, (at % 200) + 1, Buffer.of(size)),
  (bytes, at, size) => splice(bytes, at, at + 1, Buffer.of(size)),
  (bytes, at, size) => {
    const rest = bytes.toString('latin1', at).replace(/(?<= )\d+/, ['0', '-1', '99999', '2147483648'][size % 4]);
    return splice(bytes, at, bytes.length, Buffer.from(rest, 'latin1'));
  },
];

export async function benchMutations(flags: string[], { count }: { count: number }): Promise<void> {
  rmSync('out/mutations', { recursive: true, force: true });
  mkdirSync(FILES, { recursive: true });
  const originals = await fixtures();
  const step = fc.tuple(fc.constantFrom(...MUTATIONS), fc.nat(), fc.nat(2000));
  const plans = await fc.sample(fc.noBias(fc.array(step, { minLength: 1, maxLength: 4 })), {
    seed: SEED,
    numRuns: count,
  });
  const names = plans.map((steps, i) => {
    const [extension, original] = originals[i % originals.length];
    const mutated = steps.reduce(
      (bytes, [mutate, at, size]) => mutate(bytes, at % (bytes.length || 1), size),
      original,
    );
    writeFileSync(join(FILES, `${i}.${extension}`), mutated);
    return `${i}.${extension}`;
  });

  const [program, ...args] = analyseCommand(FILES, RESULTS, [], flags);
  const log = spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity }).stderr;
  const outcomes: Record<string, number> = { analysed: 0, 'analysed, with problems': 0, refused: 0, faults: 0 };
  for (const name of names) outcomes[outcomeOf(name, log)]++;
  printTable({ files: outcomes });
  if (outcomes.faults) process.exitCode = 1;
}

function outcomeOf(name: string, log: string): string {
  const fault = (what: string): string => (console.log(`${join(FILES, name)}: ${what}`), 'faults');
  const path = join(RESULTS, `${name}.json`);
  if (!existsSync(path)) {
    const message = log.split(`] ${name}: failed. `)[1]?.split('\n')[0] ?? 'no message';
    return ADVICE.test(message) ? 'refused' : fault(message);
  }
  const { data: record, error } = recordSchema.safeParse(JSON.parse(readFileSync(path, 'utf8')));
  if (!record) return fault(`an invalid record, at ${error.issues[0].path.join('.')}`);
  const { figures, problems } = record;
  const broken = problems.find(({ message }) => /crashed|took more than|could not be analysed/.test(message));
  if (broken) return fault(broken.message);
  if (problems.length > 0) return 'analysed, with problems';
  return figures.length > 0 ? 'analysed' : fault('an empty result without a message');
}

async function fixtures(): Promise<[extension: string, bytes: Buffer][]> {
  const picture = sharp('example/cell.png').resize(120);
  const paper = await smallPaper(picture);
  const pictures = (['png', 'jpeg', 'webp', 'gif', 'tiff'] as const).map(async (format): Promise<[string, Buffer]> => {
    return [
      format,
      await picture
        .clone()
        .toFormat(format, format === 'tiff' ? { compression: 'lzw' } : {})
        .toBuffer(),
    ];
  });
  const plain = await uncompressed(paper);
  return [
    ['pdf', paper],
    ['pdf', paper],
    ['pdf', plain],
    ['pdf', plain],
    ['pdf', plain],
    ...(await Promise.all(pictures)),
  ];
}

/** One page with a figure of two pictures, shapes and text, small enough to take thousands through every stage. */
async function smallPaper(picture: Sharp): Promise<Buffer> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  pdf.registerFontkit(fontkit);
  const face = readFileSync('node_modules/pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf');
  const font = await pdf.embedFont(face, { subset: true, customName: 'Body' });
  const page = pdf.addPage([400, 500]);
  const encoded = async (format: 'jpeg' | 'png') =>
    new Uint8Array(await picture.clone().resize(32).ensureAlpha(0.9).toFormat(format).toBuffer());
  const images = [await pdf.embedJpg(await encoded('jpeg')), await pdf.embedPng(await encoded('png'))];
  for (const [i, image] of images.entries()) {
    const x = 50 + 44 * i;
    page.drawImage(image, { x, y: 400, width: 36, height: 30 });
    page.drawText('AB'[i], { x, y: 433, size: 8, font });
    page.drawSvgPath('M0 0 L12 6 L24 2 L36 8', { x, y: 398, borderWidth: 0.5 });
  }
  page.drawText('Figure 1. Cells (A) before and (B) after treatment.', { x: 50, y: 375, size: 8, font });
  const text = 'The cells were grown in medium and then washed twice, as Figure 1 shows.\n'.repeat(3);
  page.drawText(text, { x: 50, y: 340, size: 9, lineHeight: 11, font });
  return Buffer.from(await pdf.save());
}

/** Damage to a compressed stream only cuts it short; this lets it reach the drawing operators and fonts. */
async function uncompressed(bytes: Buffer): Promise<Buffer> {
  const pdf = await PDFDocument.load(bytes, { updateMetadata: false });
  const filter = PDFName.of('Filter');
  for (const [reference, object] of pdf.context.enumerateIndirectObjects()) {
    if (!(object instanceof PDFRawStream) || object.dict.get(filter) !== PDFName.of('FlateDecode')) continue;
    const content = decodePDFRawStream(object).decode();
    object.dict.delete(filter);
    pdf.context.assign(reference, PDFRawStream.of(object.dict, content));
  }
  return Buffer.from(await pdf.save({ useObjectStreams: false }));
}
