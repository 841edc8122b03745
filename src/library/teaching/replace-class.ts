import type { ClassLabel } from '../../record/class-label.ts';
import type { SvmNode } from '../../stages/classes/learning/svm.ts';
import type { Lesson } from '../../stages/classes/lesson-file.ts';

/** The lesson with a class under another name, or without it. Null when no class is left. Nothing is fitted again. */
export function withClassReplaced(lesson: Lesson, from: ClassLabel, to: ClassLabel | null): Lesson | null {
  const replaced = <Item extends { label: ClassLabel }>(items: Item[]): Item[] =>
    items.flatMap((item) => (item.label !== from ? item : to ? { ...item, label: to } : []));
  const renamed = (nodes: SvmNode[]): SvmNode[] =>
    nodes.map((node) => ({
      ...node,
      name: to && node.name === from ? to : node.name,
      children: renamed(node.children),
    }));
  const model = { ...lesson.model, classes: replaced(lesson.model.classes), nodes: renamed(lesson.model.nodes) };
  return model.classes.length ? { ...lesson, model, examples: replaced(lesson.examples) } : null;
}
