import { MAX_SUBCLASS_CHARACTERS, tidyName } from '../../record/class-label.ts';
import { NODE_NAMES } from '../../record/taxonomy.ts';

/** Refuses the name of a built-in class, and any that is `taken`. */
export function ClassNameField({ value, taken = [] }: { value?: string; taken?: string[] }) {
  const check = (field: HTMLInputElement) => {
    const name = tidyName(field.value).toLowerCase();
    const clash = [...Object.values(NODE_NAMES), ...taken].find((other) => other.toLowerCase() === name);
    field.setCustomValidity(clash ? `There is a class “${clash}” already. Choose another name.` : '');
  };
  return (
    <label>
      Name
      <input
        name="name"
        required
        pattern=".*\S.*"
        maxLength={MAX_SUBCLASS_CHARACTERS}
        defaultValue={value}
        placeholder="Kaplan–Meier plot"
        autoComplete="off"
        onChange={({ target }) => check(target)}
      />
    </label>
  );
}
