import { program } from 'commander';
import { benchAccuracy } from './accuracy/accuracy';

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

await program.parseAsync();
