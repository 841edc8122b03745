#!/usr/bin/env node
import { constants } from 'node:os';
import { InvalidArgumentError, Option, program } from 'commander';
import { messageOf } from '../core/errors.ts';
import { BACKENDS, LOCALISERS, READERS, SCANS, TYPE_CLASSIFIERS } from '../stages/settings.ts';
import { STAGE_NAMES } from '../stages/list.ts';
import { APP_FOLDER } from '../api/node/app-folder.ts';
import { FORMAT_KEYS } from '../export/format-keys.ts';
import { LICENCE_NAMES } from '../export/dataset-filter.ts';
import { CLASS_CODES, GROUP_CODES } from '../record/taxonomy.ts';
import { BUILD_INFO } from '../engine/build-info.ts';
import type { AnalyseFlags } from './analyse.ts';
import type { DuplicatesFlags } from './duplicates.ts';
import { serve } from '../api/node/serve.ts';

/** The browser keeps a library for each address, so the port must be the same every time. */
const DEFAULT_PORT = 4517;

function listOption(flags: string, description: string, choices: readonly string[], unset = 'none'): Option {
  return new Option(flags, `${description}: ${choices.join(', ')}`)
    .default([], unset)
    .argParser((list, earlier: string[]) => {
      const items = list.split(',').map((item) => item.trim());
      if (items.every((item) => choices.includes(item))) return [...earlier, ...items];
      throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
    });
}

/** An exit, unlike a signal's own ending, removes the browser's profile. */
function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

/** A command that runs a batch of files in the headless browser. */
const batchCommand = (name: string) =>
  program
    .command(name)
    .argument('<paths...>', 'files and folders')
    .requiredOption('--out <folder>', 'where to write the results')
    .addOption(new Option('--backend <name>', 'what runs the networks').choices(['auto', ...BACKENDS]).default('auto'))
    .addOption(new Option('--password <password>', 'for PDFs that need one').env('FIGLENS_PASSWORD'))
    .option('--root <folder>', 'name results by their path from this folder')
    .option('--no-sandbox', "turn the browser's sandbox off, for containers in which it cannot start")
    .option('--force', 'analyse even the files whose results are up to date');

program.name('figlens').description('Mines the figures of biomedical PDFs.').version(BUILD_INFO.version);

program
  .command('serve', { isDefault: true })
  .description('serve the app on localhost (the default command)')
  .addOption(
    new Option('--port <number>', 'the port; 0 takes any free one').default(DEFAULT_PORT).env('PORT').argParser(Number),
  )
  .action(async ({ port }: { port: number }) => {
    const site = await serve(APP_FOLDER, port).catch((cause: NodeJS.ErrnoException) => {
      if (cause.code !== 'EADDRINUSE') throw cause;
      throw new Error(`Port ${port} is in use, perhaps by Figlens itself. Choose another with --port.`);
    });
    console.log(`Figlens is running at ${site.url}`);
  });

batchCommand('analyse')
  .alias('analyze')
  .description('analyse PDFs, pictures and JATS articles in a headless browser, and write a JSON record for each')
  .addOption(listOption('--skip <stages>', 'stages to leave out', STAGE_NAMES))
  .addOption(listOption('--format <formats>', 'what to write beside the record', FORMAT_KEYS))
  .addOption(new Option('--reader <name>', 'what reads the text').choices(READERS).default('auto'))
  .addOption(new Option('--localiser <name>', 'what finds the text').choices(LOCALISERS).default('fast'))
  .addOption(
    new Option('--type-classifier <name>', "what gives a figure's type").choices(TYPE_CLASSIFIERS).default('panels'),
  )
  .addOption(
    new Option('--scans <what>', 'what is read of scans; all gives their mentions').choices(SCANS).default('captions'),
  )
  .option('--csv <file>', 'write one CSV of the whole batch')
  .option('--dataset <folder>', "write one data set of the whole batch's panels, for Hugging Face's imagefolder")
  .addOption(
    listOption(
      '--classes <codes>',
      'the classes or groups that the data set takes',
      [...GROUP_CODES, ...CLASS_CODES],
      'all',
    ),
  )
  .addOption(listOption('--licences <names>', 'the licences that the data set takes', LICENCE_NAMES, 'all'))
  .option('--taught <file>', 'apply a lesson that was exported from the app')
  .action(async (paths: string[], options: AnalyseFlags) => {
    exitOnSignals();
    const { analyse } = await import('./analyse.ts');
    if (await analyse(paths, options)) process.exitCode = 1;
  });

batchCommand('duplicates')
  .description('find photographs and blots that are used more than once, and write duplicates.json and a report')
  .action(async (paths: string[], options: DuplicatesFlags) => {
    exitOnSignals();
    const { duplicates } = await import('./duplicates.ts');
    if (await duplicates(paths, options)) process.exitCode = 1;
  });

await program.parseAsync().catch((error: unknown) => program.error(`figlens: ${messageOf(error)}`));
