/** Gives the memory back now. Chromium would keep it until a full garbage collection, unless it is sent to a closed port. */
export function free({ buffer }: ArrayBufferView): void {
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(null, [buffer]);
}
