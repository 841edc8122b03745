const focusOn = (selector: string) => () => document.querySelector<HTMLElement>(selector)?.focus();

/** The first stops of the Tab key. They show only while they have the focus. */
export function SkipLinks() {
  return (
    <div className="skip-links">
      <button onClick={focusOn('main')}>Skip to the content</button>
      <button onClick={focusOn('.sidebar a')}>Skip to the library, map and teaching</button>
    </div>
  );
}
