// Lets the user say which layers of a Tiled map are its walls.

import { element, find } from './controls.js';

export interface WallChoice {
  readonly file: string;
  readonly layers: readonly string[];
  readonly chosen: readonly string[];
}

/** Shows a checkbox for each layer, or with `undefined` hides the chooser. */
export function showWallChooser(choice: WallChoice | undefined, changed: (walls: string[]) => void): void {
  const section = find('#walls');
  section.hidden = !choice;
  if (!choice) return;
  const focused = section.querySelector<HTMLInputElement>(':focus')?.value;
  const onchange = (): void => changed(boxes.filter(({ checked }) => checked).map(({ value }) => value));
  const boxes: HTMLInputElement[] = choice.layers.map((value) =>
    element('input', { type: 'checkbox', value, checked: choice.chosen.includes(value), onchange }),
  );
  section.replaceChildren(
    element('h2', {}, 'Wall layers'),
    element('p', {}, `Tick the layers of ${choice.file} that are walls.`),
    ...boxes.map((box) => element('label', {}, box, box.value)),
  );
  boxes.find(({ value }) => value === focused)?.focus();
}
