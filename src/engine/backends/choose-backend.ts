import { BACKENDS, type Backend } from '../../stages/settings.ts';

/** The one that `?backend=` in the page's address forces, if any. */
export function askedBackend(): Backend | 'auto' {
  const asked = new URLSearchParams(location.search).get('backend');
  return BACKENDS.find((backend) => backend === asked) ?? 'auto';
}

/** A software WebGPU adapter is about a hundred times slower than WASM, so only real hardware counts. */
export async function chooseBackend(): Promise<Backend> {
  if (!('gpu' in navigator)) return 'wasm';
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  const info = adapter?.info;
  return info && !info.isFallbackAdapter && info.architecture !== 'swiftshader' ? 'webgpu' : 'wasm';
}
