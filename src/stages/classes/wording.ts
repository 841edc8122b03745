/** Refines the picture's verdict with the words around and inside the panel. */
import { CLASS_CODES, type ClassCode } from '../../record/taxonomy.ts';

export interface Wording {
  /** The panel's part of the caption; for a figure of one panel, all of it. */
  own: string;
  /** The whole caption, which may speak of other panels. */
  shared: string;
  /** The text inside the panel. */
  inside: string;
}

/** How many times likelier a class becomes. A sure picture outweighs them: "quantified blots" may caption a chart. */
const ODDS: Record<keyof Wording, number> = { own: 5, shared: 3, inside: 5 };

/** A term in capitals must match exactly; any other matches the start of a word, in either case. */
const IN_CAPTION: Record<ClassCode, string> = {
  D3DR: '3-?D (?:recon|render|model|struct|view|CT)|three.dimensional (?:recon|struct|model)|volume.render|crystal structure|ribbon|PDB|docking|docked|binding (?:site|pocket|mode)|active site|electron density|surface representation|superposition|superimpos|homology model|ORTEP|unit cell|cryo-?EM (?:map|struct|dens)|as sticks|ball.and.stick|electrostatic',
  DMEL: 'SEM (?:image|micro|photo|analys)|FE-?SEM|scanning electron',
  DMFL: 'fluorescen(?:ce|t) (?:micro|imag|stain)|immunofluor|immunostain|confocal|DAPI|Hoechst|phalloidin|E?GFP|mCherry|FISH|Alexa|two.photon|co-?locali|\\((?:green|red)\\)',
  DMLI: 'H ?& ?E|HE|ha?ematoxylin|eosin|histo(?:log|path|chem)|immunohisto|immunostain|IHC|X-?gal|LacZ|light micro|photomicro|bright.?field|phase.contrast|DIC|Giemsa|Masson|toluidine|crystal violet|oil red|in situ hybridi|smear|stereomicro|ground section',
  DMTR: 'TEM|HR-?TEM|transmission electron|ultrastructur|ultrathin|negative(?:ly)?.stain|immunogold|tomographic slice',
  DRAN: 'angiogra|arteriogra|venogra|aortogra|DSA|digital subtraction',
  DRCO: '(?:PET|SPECT) ?[-/–] ?(?:CT|MRI?)|fus(?:ed|ion) (?:imag|PET)',
  DRCT: 'CT|HRCT|CBCT|CECT|MDCT|comput(?:ed|eri[sz]ed) tomogra',
  DRMR: 'MRI?|fMRI|magnetic resonance(?! spectr)|T[12].?(?:weighted|W)|FLAIR|DWI|STIR|diffusion.weighted|gadolinium',
  DRPE: 'PET|FDG|positron|scintigra|SPECT',
  DRUS: 'ultraso|sonogra|echocardiogra|Doppler|USG|TTE|TEE|(?:hypo|hyper|an)echoic',
  DRXR: 'radiograph|x-?ray(?! (?:diffr|cryst|struct|photoel|absor|scatt))|mammogra|CXR|roentgen|fluoroscop',
  DSEC: 'ECGs?|EKGs?|electrocardiogra',
  DSEE: 'EEGs?|electroencephalogra',
  DSEM: 's?EMGs?|electromyogra',
  DVDM: 'skin|rash|dermoscop|cutaneous|erythema|papule',
  DVEN: '(?:endo|colono|gastro|broncho|laparo|arthro|cysto|laryngo)scop',
  DVOR: 'intra-?o(?:perative|ral)|gross|macroscopic|fundus|resected|excised|autopsy|necropsy|clinical (?:photo|view|aspect|appear)|slit.lamp|teeth|incisor',
  GCHE: '(?:chemical|molecular) structure|structural formula|synthe(?:sis|tic route)|reagents? and conditions|reaction scheme|structures? of (?:the )?compound',
  GFIG: 'plots?\\b|graph|histogram|curves?\\b|chart|heat.?map|quantif|error bars|spectr(?:um|a)\\b|dendrogram|phylogen|Venn|Kaplan|percentage|flow cytometr',
  GFLO: 'flow.?(?:chart|diagram)|CONSORT|PRISMA|work.?flow|decision tree|trial profile|study selection',
  GGEL: 'western|northern blot|southern blot|immunoblot|blot|gels?\\b|electrophore|PAGE|immunoprecipit|zymogra|EMSA|RT-PCR|autoradiogra|lanes?\\b',
  GGEN: 'alignment|(?:nucleotide|amino.acid|DNA|protein|consensus) sequence|sequence logo',
  GHDR: 'drawing|sketch|illustration',
  GMAT: 'equation|formula',
  GNCP: 'photo(?:graph|s?\\b)|holotype|paratype|habitat|habitus|seedling|apparatus',
  GPLI: 'pseudo-?code|code\\b|listing|script\\b',
  GSCR: 'screen.?(?:shot|capture)|user interface|GUI|web.?(?:page|site|interface)',
  GSYS: 'schema|diagram|overview|pathway|(?:proposed|working) model|model (?:of|for)|mechanism|cartoon|experimental (?:design|set)|timeline|architecture',
  GTAB: 'table (?:of|show|list|summar)',
};

const IN_PANEL: Partial<Record<ClassCode, string>> = {
  DMFL: 'DAPI|Hoechst|merged?\\b|phalloidin',
  DMLI: 'H ?& ?E|IHC',
  DSEC: 'aV[RLF]',
  DSEE: 'Fp[12]',
  GFLO: 'excluded|eligib|randomi[sz]ed|allocated',
  GGEL: 'kDa|\\d+ ?bp|actin|GAPDH|tubulin|IB|WB|IP',
  GGEN: '[ACGTU]{15,}',
};

/** Capitals keep their case, so that "CT" is not found in "Ct values" nor "PET" in "pet". */
function matcher(terms: string | undefined): (text: string) => boolean {
  const all = terms?.split(/\|(?![^(]*\))/) ?? [];
  const isWord = (term: string) => /[a-z]{3}/.test(term);
  const patterns = [
    new RegExp(`\\b(?:${[...all.filter(isWord), '(?!)'].join('|')})`, 'i'),
    new RegExp(`\\b(?:${[...all.filter((term) => !isWord(term)), '(?!)'].join('|')})\\b`),
  ];
  return (text) => patterns.some((pattern) => pattern.test(text));
}

const MATCHERS = CLASS_CODES.map((code) => ({ caption: matcher(IN_CAPTION[code]), panel: matcher(IN_PANEL[code]) }));

/** Probabilities in the order of `CLASS_CODES`, before and after. */
export function weighWording(probabilities: Float32Array, { own, shared, inside }: Wording): Float32Array {
  const weighed = probabilities.map((probability, i) => {
    const { caption, panel } = MATCHERS[i];
    return (
      probability *
      (caption(own) ? ODDS.own : 1) *
      (caption(shared) ? ODDS.shared : 1) *
      (panel(inside) ? ODDS.inside : 1)
    );
  });
  const total = weighed.reduce((sum, value) => sum + value);
  return weighed.map((value) => value / total);
}
