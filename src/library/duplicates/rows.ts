/** What the library keeps of comparing pictures. All of it can be made again, so none goes into a library file. */
import type { Located, Repeat } from '../../stages/duplicates/pairs/repeat.ts';

export interface StoredScan {
  /** The document's. */
  id: string;
  /** Changes whenever the fingerprints would. */
  basis: string;
  /** Scans are numbered as they are made. Of two papers, the one that was scanned later holds what they share. */
  turn: number;
  figures: number;
  pictures: number;
  unchecked: string[];
  repeats: Repeat[];
}

/** Apart from the scan, since only the index reads them. */
export interface StoredCodes {
  id: string;
  codes: Int32Array[];
}

export interface StoredPrint extends Located {
  documentId: string;
  /** Its number in the document. */
  id: string;
}

export interface ScanRows {
  scans: StoredScan;
  codes: StoredCodes;
  prints: StoredPrint;
}

export const SCAN_KEYS = { scans: 'id', codes: 'id', prints: '[documentId+id]' };
