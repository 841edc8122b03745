/** The tools that Figlens is measured against. Each gives its command, to be followed by a folder and pictures. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** ONNX Runtime, which the peers need, has no build for Python 3.15. */
const PYTHON = 'python3.14';

/** Installs the latest `packages` in an environment of the peer's own. */
export function pythonPeer(name: string, packages: string[]): string[] {
  const environment = `out/${name}-venv`;
  const python = `${environment}/bin/python`;
  if (!existsSync(python)) execFileSync(PYTHON, ['-m', 'venv', environment]);
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', '--upgrade', ...packages], { stdio: 'inherit' });
  return [python, `bench/peers/run_${name}.py`];
}

export const PEERS = {
  rapidocr: (): string[] => pythonPeer('rapidocr', ['rapidocr', 'onnxruntime']),
  tesseract: (): string[] => [process.execPath, 'bench/peers/run-tesseract.ts'],
};

export type Peer = keyof typeof PEERS;
