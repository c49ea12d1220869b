// Lets the user say which layers of a Tiled map are its walls.

import { element, find } from './controls.js';

export interface WallChoice {
  readonly file: string;
  readonly layers: readonly string[];
  readonly chosen: readonly string[];
}

interface JsonLayer {
  readonly name?: string;
  readonly type?: string;
  readonly layers?: readonly JsonLayer[];
}

/** The names of the tile and object layers of a map that `readTiled` has accepted. */
export function layerNamesOf(bytes: Uint8Array): string[] {
  const text = new TextDecoder().decode(bytes).trim();
  const inJson = ({ name, type, layers }: JsonLayer): (string | undefined)[] =>
    layers?.flatMap(inJson) ?? (type === 'imagelayer' ? [] : [name]);
  const inXml = (): (string | null)[] =>
    Array.from(
      new DOMParser().parseFromString(text, 'text/xml').querySelectorAll(':is(map, group) > :is(layer, objectgroup)'),
      (layer) => layer.getAttribute('name'),
    );
  try {
    return [...new Set((text.startsWith('<') ? inXml() : inJson(JSON.parse(text))).flatMap((name) => name || []))];
  } catch {
    // The reader accepts JSON with comments, which Tiled never writes. Such a map opens without a chooser.
    return [];
  }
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
