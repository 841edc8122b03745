/** The progress line and the summary of a batch. */
import { sum } from '../core/collections.ts';
import { isPasswordError, messageOf } from '../core/errors.ts';
import { count } from '../core/count.ts';
import type { DocumentRecord } from '../record/schema.ts';

/** Names and messages can hold text from a file, which must not steer the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, '�');

export const causeOf = (error: unknown): string =>
  messageOf(error) + (isPasswordError(error) ? ' Use --password or FIGLENS_PASSWORD.' : '');

export class Report {
  failures = 0;
  private backend?: string | null;
  private done = 0;
  private upToDate = 0;
  private readonly totals = { pages: 0, figures: 0, panels: 0, lines: 0 };
  private readonly started = performance.now();
  private readonly files: number;

  constructor(files: number) {
    this.files = files;
    this.drawBar();
  }

  analysed(name: string, { source, generator, figures, problems }: DocumentRecord): void {
    this.totals.pages += source.pageCount;
    this.totals.figures += figures.length;
    this.totals.panels += sum(figures, ({ panels }) => panels.length);
    this.totals.lines += sum(figures, ({ text }) => text.length);
    this.backend = generator.backend;
    if (problems.some((problem) => problem.failed)) this.failures++;
    const notes = problems.map(({ page, message }) => `    ${page ? `page ${page}: ` : ''}${message}`);
    this.finish(`${name}: ${count(figures.length, 'figure')}`, ...notes);
  }

  skipped(name: string): void {
    this.upToDate++;
    this.finish(`${name}: up to date`);
  }

  failed(name: string, cause: string): void {
    this.failures++;
    this.finish(`${name}: failed. ${cause}`);
  }

  summary(): string {
    const { backend } = this;
    const { pages, figures, panels, lines } = this.totals;
    const seconds = ((performance.now() - this.started) / 1000).toFixed(1);
    return [
      `${count(this.files, 'file')} in ${seconds} s${backend ? ` on ${backend}` : ''}: `,
      `${count(pages, 'page')}, ${count(figures, 'figure')}, ${count(panels, 'panel')}, ${count(lines, 'line')} of text.`,
      this.upToDate ? ` ${this.upToDate} already up to date.` : '',
      this.failures ? ` ${this.failures} failed, wholly or in part.` : '',
    ].join('');
  }

  private finish(line: string, ...notes: string[]): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
    for (const text of [`[${++this.done}/${this.files}] ${line}`, ...notes]) console.error(printable(text));
    this.drawBar();
  }

  private drawBar(): void {
    if (!process.stderr.isTTY || this.done === this.files) return;
    const bar = '█'.repeat(Math.round((30 * this.done) / this.files)).padEnd(30, '░');
    process.stderr.write(`${bar} ${this.done} of ${count(this.files, 'file')}`);
  }
}
