import { BACKENDS, type Backend } from '../../stages/settings.ts';

/** The one that `?backend=` in the page's address forces, if any. */
export function askedBackend(): Backend | 'auto' {
  const asked = new URLSearchParams(location.search).get('backend');
  return BACKENDS.find((backend) => backend === asked) ?? 'auto';
}

/** The WebGPU adapter's name. A software one is about a hundred times slower than WASM, so only hardware counts. */
export async function hardwareAdapter(): Promise<string | null> {
  if (!('gpu' in navigator)) return null;
  const info = (await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }))?.info;
  if (!info || info.isFallbackAdapter || info.architecture === 'swiftshader') return null;
  return [info.vendor, info.architecture, info.description].filter(Boolean).join(' ') || 'unnamed';
}
