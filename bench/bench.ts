import { Argument, Option, program } from 'commander';
import { benchAccuracy } from './accuracy/accuracy.ts';
import { benchLibrary } from './library.ts';
import { benchMethods, GROUPS } from './methods/methods.ts';
import { benchMutations } from './mutations.ts';
import { PEERS } from './peers/peers.ts';
import { benchDoors } from './speed/doors.ts';
import { benchSpeed } from './speed/speed.ts';
import { benchTables } from './tables/tables.ts';
import { benchTeach, CHART_KINDS } from './teach/teach.ts';

program.name('npm run bench --');

program
  .command('accuracy')
  .description('analyse a folder and score it against its truth.json')
  .argument('<folder>')
  .argument('[flags...]', 'passed on to figlens analyse')
  .option('--truth <file>', 'the truth, if it is not in the folder')
  .option('--results <folder>', 'score these records instead of analysing')
  .option('--against <folder>', 'compare with the records of another run')
  .option('--misses', 'list everything that is wrong')
  .allowUnknownOption()
  .action(benchAccuracy);

program
  .command('speed')
  .description('time figlens analyse on a folder, and its peers on the same figures')
  .argument('<folder>')
  .argument('[flags...]', 'passed on to figlens analyse')
  .addOption(new Option('--peers <names...>', 'which peers').choices(Object.keys(PEERS)).default(Object.keys(PEERS)))
  .option('--page', 'also time the page, file by file and stage by stage')
  .option('--no-peers', 'time Figlens alone')
  .allowUnknownOption()
  .action(benchSpeed);

program
  .command('doors')
  .description('time analysis, export and duplicates through the page, the command line and the API')
  .argument('<files...>')
  .option('--library <file>', 'also time the renewal of this library, saved by an earlier release')
  .option('--page-only', 'only analyse in the page, and measure its memory, also after a rest')
  .action(benchDoors);

program
  .command('tables')
  .description('time and score article facts and tables, beside PyMuPDF Layout')
  .argument('<folder>', 'papers with their facts.json')
  .option('--truth <file>', 'the truth, if it is not in the folder')
  .option('--without <files...>', 'papers to leave out', [])
  .option('--count <number>', 'take only the first so many papers', Number)
  .option('--no-peer', 'run Figlens alone')
  .option('--misses', 'list everything that is wrong')
  .action(benchTables);

program
  .command('methods')
  .description('score the published methods beside the defaults, and draw the plots')
  .addArgument(new Argument('[groups...]', 'which to run; all if none is named').choices(Object.keys(GROUPS)))
  .option('--papers <folder>', 'papers with their truth.json')
  .option('--text <folder>', "figures with their text's truth.json")
  .option('--panels <folder>', 'classified panels')
  .option('--networks <folder>', 'the trained networks that Figlens does not ship')
  .option('--out <folder>', 'where to write the scores and the plots', 'out/methods')
  .action(benchMethods);

program
  .command('mutations')
  .description("run seeded mutations of the project's own files through the pipeline")
  .argument('[flags...]', 'passed on to figlens analyse')
  .option('--count <number>', 'how many', Number, 2000)
  .allowUnknownOption()
  .action(benchMutations);

program
  .command('library')
  .description('time opening, searching, scrolling and exporting a library of 5,000 figures')
  .argument('<file>', 'a saved library, whose documents are copied')
  .action(benchLibrary);

program
  .command('teach')
  .description('teach classes from a few training panels each, and score them on the test panels')
  .argument('<folder>', 'classified panels with their labels.csv')
  .option('--classes <labels...>', 'class codes, or kinds of chart', CHART_KINDS)
  .option('--classifier <folder>', 'a classifier that was trained without them', 'public/models/classifier')
  .option('--examples <number>', 'for each class', Number, 10)
  .option('--library <number>', 'unlabelled training panels beside them', Number, 1000)
  .option('--neighbours', 'take the examples from round one panel, as a lasso does')
  .option('--questions <number>', 'doubtful panels to answer before learning again', Number, 0)
  .option('--draws <number>', 'seeded draws of both', Number, 5)
  .action(benchTeach);

await program.parseAsync();
