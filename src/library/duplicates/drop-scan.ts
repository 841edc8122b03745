import { drop, type Storage, type Write } from '../storage/database.ts';

export async function dropScan(storage: Storage, id: string): Promise<Write[]> {
  const length = (await storage.get('scans', id))?.pictures ?? 0;
  return [drop('scans', id), drop('codes', id), ...Array.from({ length }, (_, i) => drop('prints', String(i)))];
}
