/** The browser's flags for each backend. The unsafe ones are passed only where nothing else will do. */
import { globSync } from 'node:fs';
import type { Backend } from '../../stages/settings.ts';

/** On Linux, Chromium offers WebGPU only behind this flag, which also lifts its list of blocked drivers. */
const WEBGPU_ON_LINUX = ['--enable-unsafe-webgpu'];
/** Lets a GPU backend that was asked for by name run on the processor. */
const SOFTWARE = ['--enable-unsafe-swiftshader'];

export interface Machine {
  isLinux: boolean;
  hasGpu: boolean;
}

function thisMachine(): Machine {
  const isLinux = process.platform === 'linux';
  return { isLinux, hasGpu: !isLinux || globSync(['/dev/dri/renderD*', '/dev/nvidia[0-9]*', '/dev/dxg']).length > 0 };
}

export function gpuFlags(backend: Backend | 'auto', { isLinux, hasGpu }: Machine = thisMachine()): string[] {
  if (backend === 'wasm' || (backend === 'auto' && !hasGpu)) return ['--disable-gpu'];
  // Headless Chromium leaves the GPU alone unless asked.
  return ['--enable-gpu', ...(isLinux && backend !== 'webgl' ? WEBGPU_ON_LINUX : []), ...(hasGpu ? [] : SOFTWARE)];
}
