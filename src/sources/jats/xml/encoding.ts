/** By XML's own rule: a byte order mark, else the declaration, else UTF-8. */
export function xmlEncoding(bytes: Uint8Array): string {
  const head = new TextDecoder('latin1').decode(bytes.subarray(0, 100));
  if (head.startsWith('ÿþ')) return 'UTF-16LE';
  if (head.startsWith('þÿ')) return 'UTF-16BE';
  // A declaration that can be read as single bytes is not in UTF-16, whatever it says.
  return /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-16)([\w-]+)/i.exec(head)?.[1] ?? 'UTF-8';
}
