/** The absolute address of a file of the build. Every script is one folder below its root, on any host and sub-path. */
export function assetUrl(path: string): string {
  const script = import.meta.url;
  return new URL(`../${path}`, script).href;
}
