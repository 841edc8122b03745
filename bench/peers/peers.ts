/** The tools that Figlens is measured against. Each gives its command, to be followed by a folder and pictures. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const ENVIRONMENT = 'out/peers-venv';

export const PEERS = {
  rapidocr(): string[] {
    const python = `${ENVIRONMENT}/bin/python`;
    if (!existsSync(python)) execFileSync('python3', ['-m', 'venv', ENVIRONMENT]);
    execFileSync(python, ['-m', 'pip', 'install', '--quiet', '--upgrade', 'rapidocr', 'onnxruntime'], {
      stdio: 'inherit',
    });
    return [python, 'bench/peers/run_rapidocr.py'];
  },
  tesseract: (): string[] => [process.execPath, 'bench/peers/run-tesseract.ts'],
};

export type Peer = keyof typeof PEERS;
