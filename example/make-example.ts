/** Typesets the example paper in a browser: the first figure as a picture, the others as vector art. */
import { launchBrowser } from '../src/api/node/browser.ts';
import { cellAndBlot, charts, workflow } from './figures.ts';

const STYLE = `
  @page { size: A4; margin: 20mm 22mm }
  body { font: 10.5pt/1.4 'Times New Roman', 'Liberation Serif', serif; margin: 0 }
  h1 { font-size: 20pt; line-height: 1.15 }  h2 { font-size: 12pt; margin: 14pt 0 0 }
  p { text-align: justify; margin: 5pt 0 }
  figure { margin: 20pt 0; text-align: center; break-inside: avoid }
  figcaption { font-size: 9pt; text-align: justify; margin-top: 9pt }`;

const paper = (picture: string): string => `<title>Figlens example paper</title><style>${STYLE}</style>
  <h1>An example paper: a kinase inhibitor slows the growth of cultured cells</h1>
  <p><i>This paper is an example, made by code to show what Figlens does. Its experiments and data are invented.</i></p>
  <h2>Abstract</h2>
  <p>Figures carry much of the evidence in a biomedical paper, yet the gene names, doses and units inside them are
  invisible to search. This short paper holds the kinds of artwork that real ones do: a micrograph and a blot stored as
  one picture, two charts and a diagram drawn as vectors.</p>
  <h2>Results</h2>
  <p>Cells kept their round shape in suspension (Figure 1A). After one hour with the inhibitor, phosphorylated ERK fell
  as the dose rose, while total ERK and both loading controls stayed level (Figure 1B).</p>
  <figure><img width="620" src="data:image/jpeg;base64,${picture}">
  <figcaption><b>Figure 1.</b> The inhibitor blocks ERK phosphorylation. (A) Phase microscopy of a cell floating in
  saline. (B) Western blot of lysates after one hour at each dose, with β-actin and GAPDH as loading controls.
  </figcaption></figure>
  <p>Viability fell with the dose, to about a fifth of the control at 50 µM (Figure 2A). Treated cultures also grew more
  slowly, and had covered only a third of the dish after two days (Figure 2B). Figs. 1 and 2 agree on the dose that
  halves the response.</p>
  <figure>${charts()}<figcaption><b>Figure 2.</b> The inhibitor lowers viability and growth. (A) Viability after 48 h
  at each dose; bars show the mean and its standard error. (B) Confluence of control and treated cultures over time.
  </figcaption></figure>
  <h2>Methods</h2>
  <p>Cultures were assigned at random to vehicle or inhibitor, and those that became contaminated were left out of the
  analysis. The flow of cultures through the study is given in Figure 3.</p>
  <figure>${workflow()}<figcaption><b>Figure 3.</b> Flowchart of the cultures, from seeding to analysis.</figcaption></figure>
  <h2>Credit</h2>
  <p>The micrograph is the only real data here. It is the “cell” picture of the scikit-image package, by Müller,
  Schürmann, Girardo, Cojoc and Guck (Optics Express 26, 10729, 2018), released under CC0.</p>`;

const browser = await launchBrowser('wasm');
const page = await browser.newPage();
await page.setViewport({ width: 1280, height: 720, deviceScaleFactor: 2.5 });
await page.setContent(cellAndBlot());
const picture = await (await page.$('body > svg'))!.screenshot({ type: 'jpeg', quality: 90, encoding: 'base64' });
await page.setContent(paper(picture));
await page.pdf({ path: 'public/example.pdf', preferCSSPageSize: true });
await browser.close();
