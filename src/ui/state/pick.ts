/** Opens the browser's file dialog. Never settles if the user backs out. */
export function pick(options: Partial<Pick<HTMLInputElement, 'accept' | 'webkitdirectory'>>): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file' }, options);
  input.click();
  return new Promise((resolve) => (input.onchange = () => resolve([...(input.files ?? [])])));
}
